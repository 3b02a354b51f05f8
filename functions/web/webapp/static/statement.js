// A problem's statement, example, limits, subtasks and shapes, all from its description.

import { byId, element, marked, table } from "./dom.js";
import { _, language } from "./words.js";

const languageOf = ({ statements }) =>
  [language(), "en", ...Object.keys(statements)].find((code) => statements[code]);

export const titleOf = (problem) =>
  problem.statements[languageOf(problem)]?.title ?? problem.problem;

export function showStatement(problem) {
  document.title = `${titleOf(problem)} · answerkey`;
  byId("title").textContent = titleOf(problem);
  byId("summary").textContent = problem.summary;
  const { source, time_limit: seconds, memory_limit: megabytes } = problem;
  list("facts", [
    source,
    seconds && _("{seconds} s", { seconds: seconds.toLocaleString(language()) }),
    megabytes && _("{megabytes} MB", { megabytes }),
  ]);
  list("limits", problem.sentences.limits);
  // A shape's name, which the command takes, is an English word.
  const option = ({ name, summary }) => new Option(language() === "en" ? `${summary} (${name})` : summary, name);
  byId("shape").replaceChildren(...problem.shapes.map(option));
  const bare = { story: problem.summary, input: _("The input is {format}.", problem) };
  showStory(problem.statements[languageOf(problem)] ?? bare, languageOf(problem) ?? language());
  showExample(problem.samples[0]);
  showSubtasks(problem);
}

function showStory({ story, input, output }, lang) {
  const unbroken = (words) => words.replace(/ ([+/]) /g, "\u00a0$1\u00a0"); // such as n + 1
  const paragraph = (words) => element("p", { lang }, ...marked(words).map(
    (part) => (typeof part === "string" ? unbroken(part) : part),
  ));
  const paragraphs = (text) => text.split("\n\n").map(paragraph);
  const part = (title, text) => (text ? [element("h3", {}, title), ...paragraphs(text)] : []);
  byId("story").replaceChildren(
    ...paragraphs(story),
    ...part(_("Input"), input),
    ...part(_("Output"), output),
  );
}

function showExample(sample) {
  const cells = sample && [sample.input, sample.output].map((text) => element("pre", {}, text));
  const parts = [element("h3", {}, _("Example")), table([_("Input"), _("Output")], [cells ?? []])];
  byId("example").replaceChildren(...(sample ? parts : []));
}

function showSubtasks({ subtasks, sentences }) {
  const rows = subtasks.map(({ points }, index) => [
    `${index + 1}`,
    `${points}`,
    sentences.subtasks[index].replace(/ ([=≤]) /g, "\u00a0$1\u00a0"), // keeps n ≤ 4 on one line
  ]);
  const parts = [
    element("h3", {}, _("Subtasks")),
    element("p", {}, sentences.scoring),
    table([_("No."), _("Points"), _("Further limits")], rows),
  ];
  byId("subtasks").replaceChildren(...(rows.length > 1 ? parts : []));
}

function list(id, items) {
  byId(id).replaceChildren(...items.filter(Boolean).map((item) => element("li", {}, item)));
}
