// Shows the state of "Find my mistake": the ladder, the smallest failing case, and the next input.

import { verdictNote } from "./check.js";
import { byId, element, escapeInvisible, note, toSentence } from "./dom.js";
import { mayHaveChanged, wrongCaseNumber } from "./hunt_state.js";
import { _, formatNumberCount, formatSize } from "./i18n.js";

const PREVIEW_LENGTH = 2000;
const SYMBOLS = { good: "✓ ", bad: "✗ ", now: "→ " }; // by a rung's tone

/** `ladder` has an entry for each step, and the steps of one rung have the same title. */
export function showLadder(ladder, state) {
  const titles = [...new Set(ladder.map(({ title }) => title))];
  const items = titles.map((title) => {
    const steps = ladder.flatMap((entry, index) => (entry.title === title ? [index + 1] : []));
    const what = ladder[steps[0] - 1].rules_out;
    const tone = rungTone(steps, state);
    const hint = tone === "good" ? _("Passed. Unlikely now: {what}.", { what }) : _("Looks for: {what}.", { what });
    const name = element("strong", {}, `${SYMBOLS[tone] ?? ""}${title}`);
    const attributes = { class: tone, "aria-current": steps.includes(state.step) ? "step" : "false" };
    return element("li", attributes, name, element("span", { class: "hint" }, hint));
  });
  byId("ladder").replaceChildren(...items);
}

function rungTone(steps, state) {
  if (steps.every((step) => state.cleared.includes(step))) return "good";
  if (!steps.includes(state.step)) return "";
  return state.failure ? "bad" : "now";
}

export function showResult(ladder, state) {
  byId("hunt-result").replaceChildren(...resultNodes(ladder, state).filter(Boolean));
  for (const mark of byId("hunt-result").querySelectorAll("mark")) {
    const listing = mark.parentElement;
    const top = mark.getBoundingClientRect().top - listing.getBoundingClientRect().top;
    listing.scrollTop = top - listing.clientHeight / 2;
  }
  byId("hunt-question").hidden = !mayHaveChanged(state);
  byId("hunt-fixed").hidden = byId("hunt-failing").hidden = !state.failure;
  byId("hunt-restart").hidden = !state.failure && !state.cleared.length && state.step === 1;
}

export function showNextInput({ queue: [next], failure }) {
  byId("hunt-next").hidden = !next;
  if (!next) return;
  const request = failure ? _("To narrow it down, run your program on this") : _("Run your program on this");
  byId("hunt-ask").textContent = `${request} (${formatSize(next.input.length)})`;
  byId("hunt-input").textContent = truncate(next.input);
}

/** Returns the parts of the result, with a falsy value for each that does not apply. */
function resultNodes(ladder, state) {
  const { step, queue, failure, passed, remark } = state;
  const warning = remark && note("warn", _("Check the output"), toSentence(remark));
  if (step > ladder.length) {
    const caveat = _("A rare fault may still remain, and these inputs do not time your program.");
    return [note("good", _("Your program passed every input"), caveat), warning];
  }
  if (!failure) return [passed && note("good", _("That output is right"), _("Here is the next input.")), warning];
  const askIfChanged = mayHaveChanged(state);
  return [
    passed && note("good", _("That output is right"), askIfChanged ? "" : _("The earlier failure still stands.")),
    warning,
    element("h3", {}, queue.length ? _("The smallest failing case so far") : _("The smallest failing case")),
    failureNote(failure),
    failure.counts && wrongCountNote(failure.counts),
    ...listings(failure),
    askIfChanged
      ? note("warn", _("Did you change your program?"), _("What failed before is answered rightly now."))
      : element("p", { class: "hint" }, diagnose(failure, !queue.length)),
  ];
}

function failureNote(failure) {
  if (failure.difference) return verdictNote({ ...failure.difference, case: wrongCaseNumber(failure) });
  const numbers = formatNumberCount(failure.values);
  const text = _("It crashes, never ends or prints nothing on an input of {numbers}.", { numbers });
  return note("bad", _("No answer"), text);
}

function listings({ input, answer, output, difference }) {
  if (!input) return [];
  const wrongIndex = difference ? tokenIndex(answer, difference) : null;
  const listing = (name, nodes) =>
    element("div", { class: "listing" }, element("p", {}, name), element("pre", { tabindex: 0 }, ...nodes));
  return [
    listing(_("Input"), [escapeInvisible(truncate(input))]),
    listing(_("Right"), highlightToken(answer, wrongIndex)),
    listing(_("Yours"), highlightToken(output, wrongIndex)),
  ];
}

function tokenIndex(answer, { case: caseNumber, position }) {
  const earlierTokens = answer.split("\n", caseNumber - 1).join(" ").match(/\S+/g) ?? [];
  return earlierTokens.length + position - 1;
}

/** Returns the nodes for the part of a text around the token at `index`, which is marked. */
function highlightToken(text, index) {
  const tokens = [...text.matchAll(/[^ \t-\r]+/g)];
  if (index === null || !tokens.length) return [escapeInvisible(truncate(text))];
  const token = tokens[index]?.[0] ?? "";
  const start = tokens[index]?.index ?? text.length;
  const from = tokens.find((match) => match.index >= start - PREVIEW_LENGTH / 2)?.index ?? start;
  const before = `${from > tokens[0].index ? "…" : ""}${text.slice(from, start)}`;
  const after = truncate(text.slice(start + token.length));
  return [escapeInvisible(before), element("mark", {}, escapeInvisible(token)), escapeInvisible(after)];
}

function wrongCountNote([given, needed]) {
  const advice = _("If the console cut it short, send it to a file: `program < input.txt > output.txt`.");
  const title = _("Numbers in your output: {given}. Needed: {needed}.", { given, needed });
  return note("warn", title, given < needed ? advice : "");
}

function diagnose(failure, isFinal) {
  const { difference, cases, input, values, from_case: number } = failure;
  if (failure.isRightAlone && number === 1 && cases === 1) {
    return _("The case came first both times, and got two answers. Look for a variable or an array that is read before it is set.");
  }
  if (failure.isRightAlone || failure.needs_earlier_case) {
    return _("The case is answered rightly when it comes first, so state is left over from an earlier one. Reset every array, counter and flag.");
  }
  if (!difference && cases > 1 && isFinal) {
    return _("Each part of this input passed by itself. So the program is too slow, or state is left over from an earlier case.");
  }
  if (cases > 1 && isFinal) {
    return _("Each part of this input passed by itself. So the output was not pasted whole, or state is left over from an earlier case.");
  }
  if (!difference && cases > 1) {
    return _("To get there sooner, flush the output after each case, and paste what was printed before it stopped.");
  }
  if (!input) return _("It has {numbers}, which is too many to show.", { numbers: formatNumberCount(values) });
  return number > 1 ? _("It was case {number} of the input, and is shown alone.", { number }) : "";
}

const truncate = (text) => (text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text);
