// Creates the errors that the page shows, each with a title and a message.

import { toSentence } from "./dom.js";
import { _, formatSize } from "./i18n.js";

/** Lambda takes a request of 6 MB, and the body travels in it as base64. */
export const MAX_BODY_BYTES = 4_500_000;
/** Files that are the fields of a JSON body are put into base64 once more. */
export const MAX_FIELD_BYTES = (MAX_BODY_BYTES * 3) / 4;

export class Failure extends Error {
  /**
   * `properties` may have `temporary`, if the same request may work later, `needsLink`, and the
   * `status`, `code`, `line` and `column` of the server's refusal.
   */
  constructor(title, message, properties = {}) {
    super(message);
    Object.assign(this, properties, { title });
  }
}

const temporaryFailure = (title, message) => new Failure(title, message, { temporary: true });

export const lostConnection = () =>
  temporaryFailure(_("No connection"), _("The server cannot be reached."));

export const timedOut = () =>
  temporaryFailure(_("No reply"), _("The server has not answered in time. The connection may be poor."));

export const foreignReply = () =>
  temporaryFailure(
    _("The reply is not the server's"),
    _("Something else answered, such as a network's sign-in page."),
  );

export const transferFailure = (status) =>
  temporaryFailure(_("The transfer failed"), _("The storage answered with status {status}.", { status }));

export function tooLargeToSend(advice) {
  const values = { most: formatSize(MAX_FIELD_BYTES), advice };
  return new Failure(_("Too large"), _("An output and its input can be sent only up to {most}. {advice}", values));
}

/** Converts an RFC 9457 problem document. The gateway's own refusals have only a status. */
export function serverFailure({ status, code, detail, line, column }) {
  if (status === 401 || status === 403) {
    const advice = _("It has expired, was revoked, or was not copied whole. Ask for a new link.");
    return new Failure(_("This link does not work"), advice, { needsLink: true });
  }
  const cause = code ? toSentence(detail) : _("It answered with status {status}.", { status });
  if (code === "quota") return new Failure(_("Today's quota is used up"), cause, { code });
  if (status === 429) {
    const reason = _("The server is limiting requests, because many came at once.");
    return temporaryFailure(_("Too many requests"), reason);
  }
  if (status >= 500) return temporaryFailure(_("The server failed"), cause);
  const properties = { status, code, line, column };
  if (status === 413) {
    const limit = _("A request may carry {size}.", { size: formatSize(MAX_BODY_BYTES) });
    return new Failure(_("Too large"), code ? cause : limit, properties);
  }
  return new Failure(code === "bad_input" ? _("Check the input") : _("The server refused it"), cause, properties);
}
