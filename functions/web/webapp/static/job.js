// A job: a file goes straight to S3, and the page asks for its status until it is answered.

import { Failure, callForJson, failureOf, lostConnection, receive, retrying } from "./api.js";
import { sizeOf } from "./dom.js";
import { isZip } from "./editor.js";

const MOST_POLLS = 200; // about a quarter of an hour

/**
 * Answers what the editor holds, and goes on from where a reload stopped it. The result is
 * {path, record, download, blob}, with no blob for a zip: that waits until it is asked for.
 */
export async function runJob(turn, problem, editor) {
  const keep = (job) => turn.wait(editor.keep(job));
  let job = editor.held?.job;
  if (job?.blob) return job;
  let status = job?.path && (await statusOf(turn, job.path));
  if (!status || status.status === "waiting") {
    await keep({});
    const file = new Blob([editor.content]);
    const query = `name=${isZip(editor.content) ? "tests.zip" : "input"}&size=${file.size}`;
    const created = await callForJson(turn, `link/${problem}/jobs?${query}`, "");
    await keep((job = { path: created.status_path.slice(1) }));
    await retrying(turn, () => upload(turn, created.upload, file));
  }
  for (let polls = 0; !status?.record; polls++) {
    if (polls === MOST_POLLS) {
      throw new Failure("No answer yet", "The file is still in the queue.", { temporary: true });
    }
    turn.say("Uploaded. Solving…");
    await turn.sleep(Math.min(0.5 * 1.4 ** polls, 5));
    status = await callForJson(turn, job.path);
  }
  if (status.status !== "solved") {
    await keep(null);
    throw failureOf(status.record.error);
  }
  job = { path: job.path, record: status.record, download: status.download };
  if (!isZip(editor.content)) {
    turn.say("Fetching the answer…");
    await keep((job = { ...job, blob: await download(turn, job) }));
  }
  return job;
}

/** A new address counts against the link's quota, so the last one is tried first. */
export function download(turn, job) {
  return retrying(turn, async () => {
    let reply = job.download && (await receive(turn, job.download.url));
    if (!reply?.ok) {
      job.download = (await statusOf(turn, job.path))?.download;
      if (!job.download) throw new Failure("The answer has expired", "Send the file again.");
      reply = await receive(turn, job.download.url);
    }
    if (!reply.ok) throw transferFailure(reply.status);
    return reply.blob;
  });
}

/** Null for a job that another link made. */
function statusOf(turn, path) {
  return callForJson(turn, path).catch((error) => {
    if (error.status !== 404) throw error;
    return null;
  });
}

/** `fetch` cannot report an upload's progress. */
function upload(turn, { url, fields }, file) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("file", file);
  const words = `Uploading ${sizeOf(file)}…`;
  turn.say(words, 0);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => turn.say(words, loaded / (total || 1));
    request.onload = () =>
      request.status < 300 ? resolve() : reject(transferFailure(request.status));
    request.onerror = request.onabort = () => reject(lostConnection());
    turn.signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    request.send(form);
  });
}

const transferFailure = (status) =>
  new Failure("The transfer failed", `The storage answered with status ${status}.`, {
    temporary: true,
  });
