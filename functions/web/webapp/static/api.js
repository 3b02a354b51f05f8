// Calls the stack's routes, with time-outs and retries. Each `context` comes from `Task.run`.

import { Failure, MAX_FIELD_BYTES, foreignReply, lostConnection, serverFailure, timedOut } from "./failure.js";
import { _, language } from "./i18n.js";

/** The gateway gives up after 29 s. A transfer gets more time, at the rate of a poor connection. */
export const TIMEOUT_MS = 40_000;
const BYTES_PER_MS = 20;
const RETRY_SECONDS = [1, 2, 4];
const API = location.pathname.replace(/app(\/[^/]*)?$/, "");

/** Takes the longest word after a `#`, so a link may come with a sentence around it. */
export function findToken(text) {
  const words = text.slice(text.indexOf("#") + 1).match(/[\w-]+/g) ?? [];
  return words.sort((left, right) => right.length - left.length)[0];
}

/**
 * Returns the reply's text and headers. `path` is relative to the API. The request is a POST if it
 * has a `body`, which is an input, or `fields`, which are sent as JSON.
 */
export async function call(context, path, { query, body, fields } = {}) {
  const token = findToken(location.hash);
  if (!token) {
    const advice = _("Open the whole link that you were sent, with the part after the # sign.");
    throw new Failure(_("This page needs a link"), advice, { needsLink: true });
  }
  const type = fields ? "application/json" : "application/x-judge-text";
  const headers = { Authorization: `Bearer ${token}`, Accept: "*/*", "Content-Type": type };
  const payload = fields ? JSON.stringify(fields) : body;
  const options = { method: payload === undefined ? "GET" : "POST", headers, body: payload };
  const url = `${API}${path}?${new URLSearchParams({ ...query, lang: language() })}`;
  return withRetries(context, async () => {
    const reply = await fetchWithTimeout(context, url, options, new Blob([payload]).size);
    const text = await reply.blob.text();
    if (reply.ok) return { text, headers: reply.headers };
    throw serverFailure({ ...parseJson(text), status: reply.status });
  });
}

export async function callForJson(context, path, request) {
  const json = parseJson((await call(context, path, request)).text);
  if (!json) throw foreignReply();
  return json;
}

/** Returns a reply that should be an input or an answer, and throws if it is anything else. */
export function requireNumbers(text) {
  if (!text || /[^0-9 /\n]/.test(text)) throw foreignReply();
  return text;
}

/** `bytes` is the transfer's known size, which lengthens the time-out. */
export async function fetchWithTimeout({ signal }, url, options, bytes, readBody = (reply) => reply.blob()) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, TIMEOUT_MS + bytes / BYTES_PER_MS);
  signal.addEventListener("abort", abort);
  try {
    const reply = await fetch(url, { ...options, signal: controller.signal });
    return { ok: reply.ok, status: reply.status, headers: reply.headers, blob: await readBody(reply) };
  } catch {
    throw controller.signal.aborted ? timedOut() : lostConnection();
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

export async function withRetries(context, action) {
  for (let retries = 0; ; retries++) {
    try {
      return await context.wait(action());
    } catch (error) {
      if (!error.temporary || retries === RETRY_SECONDS.length) throw error;
      context.showProgress(_("{failure}. Trying again…", { failure: error.title }));
      // The random part keeps a whole class from trying again at the same moment.
      await context.sleep(RETRY_SECONDS[retries] * (0.5 + Math.random()));
    }
  }
}

/** Turns a text or a file into a request's body, and gzips a large one if the browser can. */
export async function toBody(content) {
  const blob = new Blob([content]);
  if (blob.size < 100_000 || !window.CompressionStream) return blob;
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first === 0x1f && second === 0x8b) return blob; // already gzipped
  return new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

export const fitsAsFields = (contents) => new Blob(contents).size <= MAX_FIELD_BYTES;

/** Encodes named texts or files as the fields of a JSON body. Returns null if they are too large. */
export async function toFields(contents) {
  const blobs = await Promise.all(Object.values(contents).map(toBody));
  if (!fitsAsFields(blobs)) return null;
  const encoded = await Promise.all(blobs.map(toBase64));
  return Object.fromEntries(Object.keys(contents).map((name, index) => [`${name}_base64`, encoded[index]]));
}

function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // a proxy may have answered with a page of its own
  }
}
