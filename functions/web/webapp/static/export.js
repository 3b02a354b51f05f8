// Copies or downloads a text, also in the browsers of chat apps.

import { fetchWithTimeout, withRetries } from "./api.js";
import { element } from "./dom.js";
import { Failure, transferFailure } from "./failure.js";
import { _ } from "./i18n.js";
import { downloadUrl } from "./job.js";

/** In an app's built-in browser, the download of a blob fails silently. */
export const IS_IN_APP_BROWSER =
  "TelegramWebviewProxy" in window || /; wv\)|Telegram/.test(navigator.userAgent);

export function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A browser shows a link's error in place of the page, so the URL is tried first, without its
 * body. The server sends the job's answer as an attachment.
 */
export async function downloadJobAnswer(context, job) {
  await withRetries(context, async () => {
    const url = await downloadUrl(context, job);
    const reply = await fetchWithTimeout(context, url, { cache: "no-store" }, 0, ({ body }) => body?.cancel());
    if (reply.ok) return;
    job.asked = 0; // the next try gets a new URL
    throw transferFailure(reply.status);
  });
  element("a", { href: await downloadUrl(context, job) }).click();
}

export async function copyText(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copyBySelecting(text); // Android's web views refuse the clipboard API
    button.focus();
  }
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 2000);
  return _("Copied.");
}

function copyBySelecting(text) {
  const area = element("textarea", { class: "visually-hidden", readonly: "" }, text);
  document.body.append(area);
  area.focus({ preventScroll: true });
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  if (!isCopied) throw new Failure(_("This browser does not allow copying"), _("Download it."));
}
