// Shows a problem's statement, example, limits, subtasks and shapes, all from its description.

import { byId, element, formatBackticks, table } from "./dom.js";
import { _, language } from "./i18n.js";

const statementLanguage = ({ statements }) =>
  [language(), "en", ...Object.keys(statements)].find((code) => statements[code]);

const findStatement = (description) => description.statements[statementLanguage(description)];

export const problemTitle = (description) => findStatement(description)?.title ?? description.problem;

export function showStatement(description) {
  const { summary, source, time_limit: seconds, memory_limit: megabytes } = description;
  document.title = `${problemTitle(description)} · answerkey`;
  byId("title").textContent = problemTitle(description);
  byId("summary").textContent = summary;
  showList("facts", [
    source,
    seconds && _("{seconds} s", { seconds: seconds.toLocaleString(language()) }),
    megabytes && _("{megabytes} MB", { megabytes }),
  ]);
  showList("limits", description.sentences.limits);
  byId("shape").replaceChildren(...description.shapes.map(shapeOption));
  const fallback = { story: summary, input: _("The input is {format}.", description) };
  showStory(findStatement(description) ?? fallback, statementLanguage(description) ?? language());
  showExample(description.samples[0]);
  showSubtasks(description);
}

/** Shows a shape's name, which the command takes, only in English, since it is an English word. */
function shapeOption({ name, summary }) {
  return new Option(language() === "en" ? `${summary} (${name})` : summary, name);
}

function showStory({ story, input, output }, lang) {
  const keepOnOneLine = (text) => text.replace(/ ([+/]) /g, "\u00a0$1\u00a0"); // such as n + 1
  const paragraph = (text) => element("p", { lang }, ...formatBackticks(text).map(
    (part) => (typeof part === "string" ? keepOnOneLine(part) : part),
  ));
  const paragraphs = (text) => text.split("\n\n").map(paragraph);
  const section = (title, text) => (text ? [element("h3", {}, title), ...paragraphs(text)] : []);
  byId("story").replaceChildren(
    ...paragraphs(story),
    ...section(_("Input"), input),
    ...section(_("Output"), output),
  );
}

function showExample(sample) {
  if (!sample) return byId("example").replaceChildren();
  const cells = [sample.input, sample.output].map((text) => element("pre", {}, text));
  byId("example").replaceChildren(element("h3", {}, _("Example")), table([_("Input"), _("Output")], [cells]));
}

function showSubtasks({ subtasks, sentences }) {
  if (subtasks.length < 2) return byId("subtasks").replaceChildren();
  const rows = subtasks.map(({ points }, index) => [
    `${index + 1}`,
    `${points}`,
    sentences.subtasks[index].replace(/ ([=≤]) /g, "\u00a0$1\u00a0"), // keeps n ≤ 4 on one line
  ]);
  byId("subtasks").replaceChildren(
    element("h3", {}, _("Subtasks")),
    element("p", {}, sentences.scoring),
    table([_("No."), _("Points"), _("Further limits")], rows),
  );
}

function showList(id, items) {
  byId(id).replaceChildren(...items.filter(Boolean).map((item) => element("li", {}, item)));
}
