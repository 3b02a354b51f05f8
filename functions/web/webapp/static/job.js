// A job: a file goes straight to S3, and the page asks for its status until it is answered.

import { PATIENCE_MS, callForJson, receive, requireNumbers, retrying } from "./api.js";
import { Failure, failureOf, lostConnection, timedOut, transferFailure } from "./failure.js";
import { isZip } from "./files.js";
import { _, sizeOf } from "./words.js";

const MOST_POLLS = 200; // about a quarter of an hour
const FRESH_MS = 30_000; // half of the time for which an address is valid

/**
 * Answers what the editor holds, and goes on from where a reload stopped it. The result is
 * {path, record}, and has the answer as `blob` if that was fetched before.
 */
export async function runJob(turn, problem, editor) {
  const keep = (job) => turn.wait(editor.keep(job));
  let job = editor.held?.job;
  if (job?.blob) return job;
  let status = job?.path && (await statusOf(turn, job.path));
  if (!status || status.status === "waiting") {
    await keep({});
    const file = new Blob([editor.content]);
    const query = { name: isZip(editor.content) ? "tests.zip" : "input", size: file.size };
    const created = await callForJson(turn, `link/${problem}/jobs`, { query, body: "" });
    await keep((job = { path: created.status_path.slice(1) }));
    await retrying(turn, () => upload(turn, created.upload, file));
  }
  for (let polls = 0; !status?.record; polls++) {
    if (polls === MOST_POLLS) {
      const why = _("The file is still in the queue.");
      throw new Failure(_("No answer yet"), why, { temporary: true });
    }
    turn.say(_("Uploaded. Solving…"));
    await turn.sleep(Math.min(0.5 * 1.4 ** polls, 5));
    status = await callForJson(turn, job.path);
  }
  if (status.status !== "solved") {
    await keep(null);
    throw failureOf(status.record.error);
  }
  return { path: job.path, record: status.record, download: status.download, asked: Date.now() };
}

/** The answer to a single input, which is kept with it. */
export async function answerOf(turn, job, editor) {
  if (job.blob) return job.blob.text();
  turn.say(_("Fetching the answer…"));
  const blob = await retrying(turn, async () => {
    const reply = await receive(turn, await addressOf(turn, job), {}, job.download.bytes);
    if (reply.ok) return reply.blob;
    job.asked = 0;
    throw transferFailure(reply.status);
  });
  const text = requireNumbers(await turn.wait(blob.text()));
  await turn.wait(editor.keep({ ...job, blob }));
  return text;
}

/** A new address counts against the link's quota, so the last one serves while it is fresh. */
export async function addressOf(turn, job) {
  if (!(Date.now() - job.asked < FRESH_MS)) {
    const download = (await statusOf(turn, job.path))?.download;
    if (!download) throw new Failure(_("The answer has expired"), _("Choose the file again."));
    Object.assign(job, { download, asked: Date.now() });
  }
  return job.download.url;
}

/** Null for a job that another link made. */
function statusOf(turn, path) {
  return callForJson(turn, path).catch((error) => {
    if (error.status !== 404) throw error;
    return null;
  });
}

/** `fetch` cannot report an upload's progress. It fails only if that stops. */
function upload(turn, { url, fields }, file) {
  const [form, request] = [new FormData(), new XMLHttpRequest()];
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("file", file);
  let timer;
  return new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => {
      turn.say(_("Uploading {size}…", { size: sizeOf(file) }), loaded / (total || 1));
      clearTimeout(timer);
      timer = setTimeout(() => reject(timedOut()), PATIENCE_MS);
    };
    request.upload.onprogress({ loaded: 0 });
    request.onload = () =>
      request.status < 300 ? resolve() : reject(transferFailure(request.status));
    request.onerror = request.onabort = () => reject(lostConnection());
    turn.signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    request.send(form);
  }).finally(() => {
    clearTimeout(timer);
    request.abort();
  });
}
