// Runs a job: uploads a file straight to S3, and polls until the file is answered.
//
// A job is saved with its file, so these names are a stored format: its status's `path`, its
// `record`, its `download`, the time when that was `asked` for, and the answer's `blob`.

import { TIMEOUT_MS, callForJson, fetchWithTimeout, requireNumbers, withRetries } from "./api.js";
import { Failure, lostConnection, serverFailure, timedOut, transferFailure } from "./failure.js";
import { isZip } from "./files.js";
import { _, formatSize } from "./i18n.js";

const MAX_POLLS = 200; // about a quarter of an hour
const URL_FRESH_MS = 30_000; // half of the time for which a download URL is valid

/** Returns the finished job for the editor's content. Resumes a job that a reload interrupted. */
export async function runJob(context, problem, editor) {
  const saveJob = (job) => context.wait(editor.saveJob(job));
  let job = editor.held?.job;
  if (job?.blob) return job;
  let status = job?.path ? await fetchStatus(context, job.path) : null;
  if (!status || status.status === "waiting") {
    await saveJob({});
    const file = new Blob([editor.content]);
    const query = { name: isZip(editor.content) ? "tests.zip" : "input", size: file.size };
    const created = await callForJson(context, `link/${problem}/jobs`, { query, body: "" });
    job = { path: created.status_path.slice(1) };
    await saveJob(job);
    await withRetries(context, () => upload(context, created.upload, file));
  }
  for (let polls = 0; !status?.record; polls++) {
    if (polls === MAX_POLLS) {
      const reason = _("The file is still in the queue.");
      throw new Failure(_("No answer yet"), reason, { temporary: true });
    }
    context.showProgress(_("Uploaded. Solving…"));
    await context.sleep(Math.min(0.5 * 1.4 ** polls, 5));
    status = await callForJson(context, job.path);
  }
  if (status.status !== "solved") {
    await saveJob(null);
    throw serverFailure(status.record.error);
  }
  return { path: job.path, record: status.record, download: status.download, asked: Date.now() };
}

/** Returns the answer to a single input, and saves it with the input. */
export async function fetchAnswer(context, job, editor) {
  if (job.blob) return job.blob.text();
  context.showProgress(_("Fetching the answer…"));
  const blob = await withRetries(context, async () => {
    const reply = await fetchWithTimeout(context, await downloadUrl(context, job), {}, job.download.bytes);
    if (reply.ok) return reply.blob;
    job.asked = 0; // the next try gets a new URL
    throw transferFailure(reply.status);
  });
  const text = requireNumbers(await context.wait(blob.text()));
  await context.wait(editor.saveJob({ ...job, blob }));
  return text;
}

/** Reuses the last URL while it is fresh, since a new one counts against the link's quota. */
export async function downloadUrl(context, job) {
  if (!(Date.now() - job.asked < URL_FRESH_MS)) {
    const download = (await fetchStatus(context, job.path))?.download;
    if (!download) throw new Failure(_("The answer has expired"), _("Choose the file again."));
    Object.assign(job, { download, asked: Date.now() });
  }
  return job.download.url;
}

/** Returns null for a job that another link made. */
function fetchStatus(context, path) {
  return callForJson(context, path).catch((error) => {
    if (error.status !== 404) throw error;
    return null;
  });
}

/** Uses XMLHttpRequest, since `fetch` reports no progress. Times out only if the progress stops. */
function upload(context, { url, fields }, file) {
  const form = new FormData();
  const request = new XMLHttpRequest();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("file", file);
  let timer;
  return new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => {
      context.showProgress(_("Uploading {size}…", { size: formatSize(file.size) }), loaded / (total || 1));
      clearTimeout(timer);
      timer = setTimeout(() => reject(timedOut()), TIMEOUT_MS);
    };
    request.upload.onprogress({ loaded: 0 });
    request.onload = () =>
      request.status < 300 ? resolve() : reject(transferFailure(request.status));
    request.onerror = request.onabort = () => reject(lostConnection());
    context.signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    request.send(form);
  }).finally(() => {
    clearTimeout(timer);
    request.abort();
  });
}
