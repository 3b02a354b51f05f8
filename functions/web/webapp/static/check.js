// Judges the user's own output, and shows the verdict.

import { callForJson, fitsAsFields, toFields } from "./api.js";
import { compare } from "./compare.js";
import { element, escapeInvisible, note, toSentence } from "./dom.js";
import { tooLargeToSend } from "./failure.js";
import { hasByteOrderMark, readUtf8 } from "./files.js";
import { N_, _ } from "./i18n.js";

const TITLES = {
  accepted: N_("Accepted"),
  wrong_answer: N_("Wrong answer"),
  unreadable_output: N_("Unreadable output"),
};

/** Returns the server's verdict. An output in UTF-8 that is too large to send is compared here. */
export async function checkOutput(context, problem, input, output, answerText) {
  const blob = new Blob([output]);
  const text = fitsAsFields([input, output]) ? null : await context.wait(readUtf8(blob));
  if (text !== null) {
    const verdict = compare(answerText, text);
    const values = { form: _("UTF-8 with a byte-order mark") };
    const detail = (await context.wait(hasByteOrderMark(blob)))
      ? _("the output matches the answer, but it is {form}: a judge fails a program that prints it so", values)
      : _("the output matches the answer");
    return { ...verdict, detail };
  }
  const fields = await context.wait(toFields({ input, output }));
  if (!fields) throw tooLargeToSend(_("Save an output of this size as plain UTF-8."));
  return callForJson(context, `link/${problem}/check`, { fields });
}

export function verdictNote({ verdict, detail, case: number, position, expected, found }, ...extras) {
  const title = _(TITLES[verdict]);
  if (!position) return note(verdict === "accepted" ? "good" : "bad", title, toSentence(detail));
  const side = (tone, name, value) => {
    const valueNode = element("dd", {}, value === null ? _("nothing") : escapeInvisible(value));
    return element("div", { class: tone }, element("dt", {}, name), valueNode);
  };
  const sides = [side("bad", _("Yours"), found), side("good", _("Right"), expected)];
  const sentences = [_("The first difference is in case {number}, at position {position}.", { number, position })];
  if (found === null) sentences.push(_("Your output for this case ends too early."));
  if (expected === null) sentences.push(_("Your output goes on after this case ends."));
  if (verdict === "unreadable_output") sentences.push(_("Yours is not a plain integer."));
  return note("bad", title, sentences.join(" "), element("dl", { class: "pair" }, ...sides), ...extras);
}
