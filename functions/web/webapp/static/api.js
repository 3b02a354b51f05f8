// Calls to the stack, with retries, and each way in which one can fail, in words.

/** In bytes. Lambda takes a request of 6 MB, and the body travels in it as base64. */
export const LARGEST_BODY = 4_500_000;
const RETRY_SECONDS = [1, 2, 4];
const API = location.pathname.replace(/app(\/[^/]*)?$/, "");

export class Failure extends Error {
  /** `temporary` says that the same request may work later. */
  constructor(title, detail, { status, code, line, temporary = false } = {}) {
    super(detail);
    Object.assign(this, { title, status, code, line, temporary });
  }
}

export const lostConnection = () =>
  new Failure("No connection", "The server cannot be reached. Your work is kept in this browser.", {
    temporary: true,
  });

/** `refusal` is a problem document. The gateway's own refusals have only a status. */
export function failureOf({ status, code, detail, line }) {
  if (status === 401 || status === 403) {
    const advice = "It has expired, was revoked, or was not copied whole. Ask for a new link.";
    return new Failure("This link does not work", `${advice} Your work is kept in this browser.`);
  }
  if (code === "quota") {
    return new Failure("Today's quota is used up", detail);
  }
  if (status === 429) {
    const cause = "The server is limiting requests, because many came at once.";
    return new Failure("Too many requests", cause, { temporary: true });
  }
  if (status >= 500) {
    const cause = detail ?? `It answered with status ${status}.`;
    return new Failure("The server failed", cause, { temporary: true });
  }
  const cause = detail ?? `The server answered with status ${status}.`;
  return new Failure(status === 413 ? "Too large" : "Refused", cause, { status, code, line });
}

/** The reply's text and headers. `path` is relative to the API, and `turn` comes from a Task. */
export async function call(turn, path, body, type = "application/octet-stream") {
  const token = location.hash.slice(1);
  if (!token) {
    const advice = "Open the whole link that you were sent, with the part after the # sign.";
    throw new Failure("This page needs a link", advice);
  }
  if (!/^[\w-]+$/.test(token)) throw failureOf({ status: 401 });
  const headers = { Authorization: `Bearer ${token}`, Accept: "*/*", "Content-Type": type };
  const method = body === undefined ? "GET" : "POST";
  return retrying(turn, async () => {
    const reply = await receive(turn, API + path, { method, headers, body });
    const text = await reply.blob.text();
    if (reply.ok) return { text, headers: reply.headers };
    throw failureOf({ ...documentIn(text), status: reply.status });
  });
}

export const callForJson = async (...given) => JSON.parse((await call(...given)).text);

export async function receive({ signal }, url, options) {
  try {
    const reply = await fetch(url, { ...options, signal });
    return { ok: reply.ok, status: reply.status, headers: reply.headers, blob: await reply.blob() };
  } catch {
    throw lostConnection();
  }
}

export async function retrying(turn, action) {
  for (let tries = 0; ; tries++) {
    try {
      return await turn.wait(action());
    } catch (error) {
      if (!error.temporary || tries === RETRY_SECONDS.length) throw error;
      turn.say(`${error.title}. Trying again…`);
      // The random part keeps a whole class from trying again at the same moment.
      await turn.sleep(RETRY_SECONDS[tries] * (0.5 + Math.random()));
    }
  }
}

/** A text or a file as a request's body. A large one is gzipped, unless it already is. */
export async function packed(content) {
  const blob = new Blob([content]);
  if (blob.size < 100_000) return blob;
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first === 0x1f && second === 0x8b) return blob;
  return new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

function documentIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {}; // such as a proxy's error page
  }
}
