// Judges the user's own output, and shows the verdict.

import { Failure, LARGEST_BODY, callForJson, packed } from "./api.js";
import { compare } from "./compare.js";
import { byId, element, grouped, note, sentence } from "./dom.js";
import { hasMark, plainText } from "./editor.js";

const MARKED = ", but it has a byte-order mark: a judge fails a program that prints it so";

export async function check(turn, problem, input, output, answer) {
  const fits = (parts) => (new Blob(parts).size * 4) / 3 <= LARGEST_BODY; // as base64
  const text = fits([input, output]) ? null : await turn.wait(plainText(new Blob([output])));
  if (text !== null) {
    const found = compare(answer.text, text);
    if (found.detail && (await turn.wait(hasMark(new Blob([output]))))) found.detail += MARKED;
    return found;
  }
  const blobs = await turn.wait(Promise.all([input, output].map(packed)));
  if (!fits(blobs)) throw new Failure("Too large", "Save an output of this size as plain UTF-8.");
  const [input_base64, output_base64] = await turn.wait(Promise.all(blobs.map(base64)));
  const body = JSON.stringify({ input_base64, output_base64 });
  return callForJson(turn, `link/${problem}/check`, body, "application/json");
}

export function showVerdict({ verdict, detail, case: number, position, expected, found }) {
  const title = verdict[0].toUpperCase() + verdict.slice(1).replaceAll("_", " ");
  const side = (tone, name, value) =>
    element("div", { class: tone }, element("dt", {}, name), element("dd", {}, value ?? "nothing"));
  const sides = [side("bad", "Yours", found), side("good", "Right", expected)];
  const pair = position && element("dl", { class: "pair" }, ...sides);
  let text = detail && sentence(detail);
  if (position) {
    text = `The first difference is in case ${grouped(number)}, at position ${grouped(position)}.`;
    if (found === null) text += " Your output for this case ends too early.";
    if (expected === null) text += " Your output goes on after this case ends.";
    if (verdict === "unreadable_output") text += " Yours is not a plain integer.";
  }
  byId("verdict").replaceChildren(note(verdict === "accepted" ? "good" : "bad", title, text, pair));
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
