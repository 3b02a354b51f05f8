// Runs "Try an input": what each button does, and which results a change makes stale.

import { AnswerView } from "./answer.js";
import { call, requireNumbers } from "./api.js";
import { checkOutput, verdictNote } from "./check.js";
import { byId, element, note, reveal, toSentence } from "./dom.js";
import { Editor } from "./editor.js";
import { IS_IN_APP_BROWSER, copyText, downloadJobAnswer, downloadText } from "./export.js";
import { Failure, MAX_BODY_BYTES } from "./failure.js";
import { isZip } from "./files.js";
import { N_, _ } from "./i18n.js";
import { fetchAnswer, runJob } from "./job.js";
import { StepsView } from "./player.js";
import { showReport } from "./report.js";
import { getWork, saveWork } from "./saved_work.js";
import { Task } from "./task.js";

const solveTask = new Task("solve-status");
const checkTask = new Task("check-status");
const exportTask = new Task("copy-status");
const zipDownloadTask = new Task("download-status");
const steps = new StepsView("steps", "player");
export const inputEditor = new Editor("input", {
  label: N_("Input"),
  name: N_("input"),
  onChange: onInputChange,
  onFile: solveAndCheck,
});
export const outputEditor = new Editor("output", {
  label: N_("Your output"),
  name: N_("output"),
  onChange: clearVerdict,
  onFile: () => {
    if (answer) check();
  },
  getInputId: () => inputEditor.contentId,
});
let problem, answer, job;

export async function openSolver(description) {
  const isNewProblem = problem !== description.problem;
  problem = description.problem;
  const sampleButton = ({ input }, index) =>
    element("button", { onclick: () => solveText(input) }, _("Sample {number}", { number: index + 1 }));
  byId("samples").replaceChildren(...description.samples.map(sampleButton));
  inputEditor.updateTexts(_("Type, paste or drop {format}.", description).replaceAll("`", ""));
  outputEditor.updateTexts(_("Optional: add what your program printed, to have it checked."));
  updateRunButton();
  // A change of language neither stops an upload nor takes a failure away.
  if (!isNewProblem && (solveTask.isBusy || solveTask.hasFailed)) return;
  solveTask.cancel();
  clearResults();
  if (isNewProblem) await Promise.all([inputEditor.restore(problem), outputEditor.restore(problem)]);
  if (problem !== description.problem) return; // another problem was opened meanwhile
  updateRunButton();
  if (!inputEditor.isEmpty && (getWork(problem).isSolved || inputEditor.held?.job)) solveAndCheck();
}

export function solveAndCheck() {
  if (solveTask.isBusy) return reveal(solveTask.element);
  solveTask.run(_("Solving…"), async (context) => {
    if (inputEditor.isEmpty) throw new Failure(_("There is no input"), _("Type one, or take a sample."));
    await context.wait(inputEditor.requireUnchangedFile()).catch((error) => {
      if (error instanceof Failure) clearResults();
      throw error;
    });
    if (answer) return check();
    const { text, record } = await context.wait(solve(context)).catch((error) => {
      if (error.line) inputEditor.highlightError(error.line, error.column);
      throw error;
    });
    // Solving the input again after a reload is no new work, and must not replace another tab's.
    if (!getWork(problem).isSolved) {
      getWork(problem).isSolved = true;
      saveWork(problem);
    }
    if (!text) return showZipReport(record);
    const notice = record.notice && note("warn", _("Check the input"), toSentence(record.notice));
    byId("notice").replaceChildren(notice || "");
    answer = new AnswerView(text, record.warning, showSteps);
    check();
    if (notice) reveal(notice); // this comes last, or the answer would push it off a small screen
    return `${_("Solved:")} ${answer.summary} ${byId("within").textContent}.`;
  });
}

/** Ties an output that came before any input to the first input that was there with it. */
function onInputChange(replacedId) {
  if (replacedId && !outputEditor.isEmpty) outputEditor.givenFor ??= replacedId;
  getWork(problem).isSolved = false;
  solveTask.cancel();
  clearResults();
}

function clearResults() {
  exportTask.cancel();
  zipDownloadTask.cancel();
  answer = job = null;
  byId("notice").replaceChildren();
  clearVerdict();
  for (const id of ["answer", "report", "from-server"]) byId(id).hidden = true;
}

function clearVerdict() {
  checkTask.cancel();
  steps.hide();
  answer?.showMismatch(null);
  byId("verdict").replaceChildren();
  updateRunButton();
}

function updateRunButton() {
  byId("run").textContent = outputEditor.isEmpty ? _("Solve") : _("Solve and check");
}

function solveText(text, name) {
  solveTask.cancel();
  inputEditor.setText(text, name);
  solveAndCheck();
}

/** Solves by one call if that can carry the input and its answer, or else by a job. A zip gets no text. */
async function solve(context) {
  const { content } = inputEditor;
  if (!inputEditor.held?.job && !isZip(content) && new Blob([content]).size <= MAX_BODY_BYTES) {
    try {
      const { text, headers } = await call(context, `link/${problem}/solve`, { body: content });
      const header = (name) => decodeURIComponent(headers.get(name) ?? "");
      const limits = header("Judge-Limits");
      const warning = limits === "within" ? null : limits || _("they could not be checked");
      return { text: requireNumbers(text), record: { warning, notice: header("Notice") } };
    } catch (error) {
      if (error.status !== 413 || error.code === "past_judge_size") throw error;
    }
  }
  job = await runJob(context, problem, inputEditor);
  const { record } = job;
  return { record, text: isZip(content) ? null : await fetchAnswer(context, job, inputEditor) };
}

function showZipReport(record) {
  const unchecked = note("warn", _("Your output was not checked"), _("That needs a single input."));
  byId("verdict").replaceChildren(outputEditor.isEmpty ? "" : unchecked);
  reveal(byId("report"));
  return showReport(record);
}

function check() {
  clearVerdict();
  if (outputEditor.isEmpty) return reveal(byId("answer"));
  outputEditor.givenFor ??= inputEditor.contentId;
  if (outputEditor.givenFor !== inputEditor.contentId) return askAboutOldOutput();
  checkTask.run(_("Checking your output…"), async (context) => {
    await context.wait(outputEditor.requireUnchangedFile());
    const verdict = await context.wait(
      checkOutput(context, problem, inputEditor.content, outputEditor.content, answer.text),
    );
    const whyButton = verdict.expected && element("button", { onclick: () => steps.reveal() }, _("Why?"));
    byId("verdict").replaceChildren(verdictNote(verdict, whyButton));
    reveal(byId("verdict"));
    if (!verdict.expected) return;
    answer.showMismatch(verdict);
    answer.select(verdict.case, verdict.position, { scroll: false });
  });
}

function askAboutOldOutput() {
  const onclick = () => {
    byId("run").focus();
    outputEditor.givenFor = inputEditor.contentId;
    check();
  };
  const button = element("button", { onclick }, _("Check it anyway"));
  const reason = _("The input has changed since you gave it. Run your program on this one.");
  byId("verdict").replaceChildren(note("warn", _("Your output was not checked"), reason, button));
  reveal(byId("verdict"));
}

function showSteps(caseNumber, position, options) {
  steps.show(problem, { content: inputEditor.content, jobPath: job?.path }, caseNumber, position, options);
}

/** Downloads from a plain address, which works in every browser. A small input gets a job for this. */
function downloadFromServer(task) {
  task.run(_("Fetching the answer…"), async (context) => {
    job ??= await runJob(context, problem, { content: inputEditor.content, saveJob: async () => {} });
    await downloadJobAnswer(context, job);
  });
}

byId("generator").onsubmit = (event) => {
  event.preventDefault();
  const seed = byId("seed").value || Math.floor(Math.random() * 1e6);
  const query = { shape: byId("shape").value, seed };
  if (byId("size").value) query.size = byId("size").value;
  solveTask.run(_("Generating…"), async (context) => {
    const { text } = await call(context, `link/${problem}/generate`, { query, body: "" }).catch((error) => {
      if (error.status === 413) error.message = `${error.message} ${_("Choose a smaller size.")}`;
      throw error;
    });
    byId("seed").placeholder = _("was {seed}", { seed: `${seed}` });
    solveText(requireNumbers(text), _("Generated, with seed {seed}", { seed: `${seed}` }));
  });
};
byId("show-generator").onclick = ({ target }) =>
  target.setAttribute("aria-expanded", !byId("generator").toggleAttribute("hidden"));
byId("run").onclick = solveAndCheck;
byId("copy").onclick = ({ target }) =>
  exportTask.run(_("Copying…"), () => copyText(answer.text, target), { scroll: false });
byId("download").onclick = () => {
  if (IS_IN_APP_BROWSER) return downloadFromServer(exportTask);
  downloadText(`${problem}.out`, answer.text);
  byId("from-server").hidden = false; // not every app can be told from a browser
};
byId("from-server").onclick = () => downloadFromServer(exportTask);
byId("download-zip").onclick = () => downloadFromServer(zipDownloadTask);
