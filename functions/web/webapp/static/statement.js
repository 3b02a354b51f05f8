// A problem's statement, limits and shapes, all from its description.

import { byId, element, grouped, press } from "./dom.js";
import { texts } from "./store.js";

export const titleOf = (problem) => problem.statements.en?.title ?? problem.problem;

export function showStatement(problem) {
  document.title = `${titleOf(problem)} · answerkey`;
  byId("title").textContent = titleOf(problem);
  byId("summary").textContent = problem.summary;
  const { source, time_limit: seconds, memory_limit: megabytes } = problem;
  list("facts", [source, seconds && `${seconds} s`, megabytes && `${megabytes} MB`]);
  const range = ({ name, min, max }) => `${short(min)} ≤ ${name} ≤ ${short(max)}`;
  list("limits", [...problem.limits.map(range), ...problem.rules]);
  const option = ({ name, summary }) => new Option(`${name}: ${summary}`, name);
  byId("shape").replaceChildren(...problem.shapes.map(option));

  const languages = Object.keys(problem.statements);
  const buttons = languages.map((language) => {
    const name = new Intl.DisplayNames(language, { type: "language" }).of(language);
    const button = element("button", { lang: language }, name[0].toUpperCase() + name.slice(1));
    button.onclick = () => {
      texts.put("language", language);
      press(byId("languages"), button);
      showStory(problem.statements[language], language);
    };
    return button;
  });
  byId("languages").replaceChildren(...(buttons.length > 1 ? buttons : []));
  const chosen = Math.max(languages.indexOf(texts.get("language")), 0);
  const bare = { story: problem.summary, input: `The input is ${problem.format}.` };
  press(byId("languages"), buttons[chosen]);
  showStory(problem.statements[languages[chosen]] ?? bare, languages[chosen] ?? "en");
}

function showStory({ story, input, output }, lang) {
  const unbroken = (words) => words.replace(/ ([+/]) /g, "\u00a0$1\u00a0"); // such as n + 1
  const paragraphs = (text) =>
    text.split("\n\n").map((words) => element("p", { lang }, unbroken(words)));
  const part = (title, text) => (text ? [element("h3", {}, title), ...paragraphs(text)] : []);
  byId("story").replaceChildren(
    ...paragraphs(story),
    ...part("Input", input),
    ...part("Output", output),
  );
}

function list(id, items) {
  byId(id).replaceChildren(...items.filter(Boolean).map((item) => element("li", {}, item)));
}

/** Writes a large power of ten as a power. */
function short(digits) {
  if (!/^10{6,}$/.test(digits)) return grouped(digits);
  return `10${String(digits.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit])}`;
}
