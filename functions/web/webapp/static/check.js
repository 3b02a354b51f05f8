// Judges the user's own output, and shows the verdict.

import { Failure, LARGEST_BODY, callForJson, packed } from "./api.js";
import { byId, element, grouped, note } from "./dom.js";
import { plainText } from "./editor.js";

export async function check(turn, problem, input, output, answer) {
  const fits = (parts) => (new Blob(parts).size * 4) / 3 <= LARGEST_BODY; // as base64
  const text = fits([input, output]) ? null : await turn.wait(plainText(new Blob([output])));
  if (text !== null) return compare(answer, text);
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
  let text = `${detail?.[0].toUpperCase()}${detail?.slice(1)}.`;
  if (position) {
    text = `The first difference is in case ${grouped(number)}, at position ${grouped(position)}.`;
    if (found === null) text += " Your output ends too early.";
    if (expected === null) text += " Your output goes on after the answer ends.";
    if (verdict === "unreadable_output") text += " Yours is not a plain integer.";
  }
  byId("verdict").replaceChildren(note(verdict === "accepted" ? "good" : "bad", title, text, pair));
}

/** The server's comparison, word by word, for a pair that is too large to send to it. */
function compare(answer, output) {
  const word = /[^ \t\r\n]+/g;
  for (let index = 0; index <= answer.count; index++) {
    const expected = index < answer.count ? answer.number(index) : null;
    const found = word.exec(output)?.[0].slice(0, 200) ?? null;
    if (found === expected) continue;
    const [number, position] = answer.placeOf(index);
    const verdict = /^(0|-?[1-9]\d*)$/.test(found ?? "0") ? "wrong_answer" : "unreadable_output";
    return { verdict, case: number, position, expected, found };
  }
  return { verdict: "accepted", detail: "the output matches the answer" };
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
