// Joins the parts: what each button does, and which results a change makes stale.

import { Answer } from "./answer.js";
import { Failure, LARGEST_BODY, call, callForJson, packed } from "./api.js";
import { check, showVerdict } from "./check.js";
import { byId, element, grouped, note, press, saveAs, sentence } from "./dom.js";
import { Editor, isZip } from "./editor.js";
import { download, runJob } from "./job.js";
import { showSteps } from "./player.js";
import { showReport } from "./report.js";
import { showStatement, titleOf } from "./statement.js";
import { texts } from "./store.js";
import { Task } from "./task.js";

const [starting, solving, checking, stepping, copying, downloading] = [
  "start", "solve", "check", "steps", "copy", "download",
].map((name) => new Task(`${name}-status`));
const input = new Editor("input", "Input", { onChange: forgetAnswer, onFile: run });
const output = new Editor("output", "Your output", {
  onChange: forgetVerdict,
  onFile: () => answer && judge(),
  exact: true,
});
let problem, answer, stopPlayer;

async function open(description, button) {
  problem = description.problem;
  texts.put("problem", problem);
  press(byId("problems"), button);
  showStatement(description);
  const sample = ({ input: text }, index) =>
    element("button", { onclick: () => solveText(text) }, `Sample ${index + 1}`);
  byId("samples").replaceChildren(...description.samples.map(sample));
  const opened = Promise.all([
    input.open(problem, `Type, paste or drop ${description.format}.`),
    output.open(problem, "Optional: add what your program printed, to have it checked."),
  ]);
  forgetAnswer();
  await opened;
  nameRunButton();
  if (input.held?.job) run();
}

function nameRunButton() {
  byId("run").textContent = output.isEmpty ? "Solve" : "Solve and check";
}

function forgetAnswer() {
  for (const task of [solving, stepping, copying, downloading]) task.cancel();
  answer = null;
  byId("notice").replaceChildren();
  forgetVerdict();
  forgetSteps();
  for (const id of ["answer", "report", "steps"]) byId(id).hidden = true;
}

function forgetVerdict() {
  checking.cancel();
  answer?.mark(null);
  byId("verdict").replaceChildren();
  nameRunButton();
}

function forgetSteps() {
  stopPlayer?.();
  stopPlayer = null;
  byId("player").replaceChildren();
}

function solveText(text, name) {
  input.set(text, name);
  run();
}

function run() {
  if (answer) return judge();
  forgetAnswer();
  solving.run("Solving…", async (turn) => {
    if (input.isEmpty) throw new Failure("There is no input", "Type one, or take a sample.");
    const result = await turn.wait(solve(turn)).catch((error) => {
      if (error.line) input.pointAt(error.line);
      throw error;
    });
    if (isZip(input.content)) return offerZip(result);
    const text = result.text ?? (await turn.wait(result.blob.text()));
    const { notice } = result.record;
    if (notice) byId("notice").append(note("warn", "Check the input", sentence(notice)));
    answer = new Answer(text, result.record.warning, explain);
    if (output.isEmpty) byId("answer").scrollIntoView({ block: "nearest" });
    judge();
    return `Solved: ${answer.summary} ${byId("within").textContent}.`;
  });
}

/** By one call if that can carry the input and its answer, or else by a job. */
async function solve(turn) {
  const { content } = input;
  if (!input.held?.job && !isZip(content) && new Blob([content]).size <= LARGEST_BODY) {
    try {
      const { text, headers } = await call(turn, `link/${problem}/solve`, content);
      const limits = headers.get("Judge-Limits") ?? "they could not be checked";
      const notice = decodeURIComponent(headers.get("Notice") ?? "");
      return { text, record: { warning: limits === "within" ? null : limits, notice } };
    } catch (error) {
      if (error.status !== 413 || error.code === "past_judge_size") throw error;
    }
  }
  return runJob(turn, problem, input);
}

function offerZip(job) {
  const unchecked = note("warn", "Your output was not checked", "That needs a single input.");
  if (!output.isEmpty) byId("verdict").replaceChildren(unchecked);
  byId("download-zip").onclick = () =>
    downloading.run("Fetching the answers…", async (turn) => {
      saveAs(`${problem}-answers.zip`, await download(turn, job));
    });
  return showReport(job.record);
}

function judge() {
  forgetVerdict();
  if (output.isEmpty) return;
  checking.run("Checking your output…", async (turn) => {
    const verdict = await turn.wait(check(turn, problem, input.content, output.content, answer));
    showVerdict(verdict);
    byId("verdict").scrollIntoView({ block: "nearest" });
    if (!verdict.expected) return;
    answer.mark(verdict);
    answer.choose(verdict.case, verdict.position);
  });
}

function explain(number, at) {
  forgetSteps();
  const place = `case ${grouped(number)}, position ${grouped(at)}`;
  byId("steps-title").textContent = `Step by step: ${place}`;
  byId("steps").hidden = false;
  stepping.run("Working out the steps…", async (turn) => {
    // A job's input is on the server already, and may be too large to send again.
    const job = input.held?.job?.path?.split("/").pop();
    const body = job ? "" : await turn.wait(packed(input.content));
    const query = new URLSearchParams({ at, case: number, ...(job && { job }) });
    const reply = await callForJson(turn, `link/${problem}/steps?${query}`, body);
    stopPlayer = showSteps(byId("player"), reply);
    return `The steps for ${place} follow the answer.`;
  });
}

byId("generator").onsubmit = (event) => {
  event.preventDefault();
  const [shape, size] = [byId("shape").value, byId("size").value];
  const seed = byId("seed").value || Math.floor(Math.random() * 1e6);
  const query = new URLSearchParams({ shape, seed, ...(size && { size }) });
  solving.run("Generating…", async (turn) => {
    const { text } = await call(turn, `link/${problem}/generate?${query}`, "").catch((error) => {
      throw error.status === 413 ? new Failure("Too large", "Choose a smaller size.") : error;
    });
    byId("seed").placeholder = `was ${seed}`;
    solveText(text, `${shape}-${seed}.in`);
  });
};
byId("show-generator").onclick = ({ target }) =>
  target.setAttribute("aria-expanded", !byId("generator").toggleAttribute("hidden"));
byId("run").onclick = run;
byId("download").onclick = () => saveAs(`${problem}.out`, new Blob([answer.text]));
byId("copy").onclick = () =>
  copying.run("Copying…", async () => {
    await navigator.clipboard.writeText(answer.text);
    byId("copy").textContent = "Copied";
    setTimeout(() => (byId("copy").textContent = "Copy"), 2000);
    return "Copied.";
  });

addEventListener("keydown", (event) => {
  if (problem && event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // or the browser leaves the page to show the file
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop" || !problem) return;
    const { files } = event.dataTransfer;
    if (files.length === 1) {
      (byId("output-editor").contains(event.target) ? output : input).take(files[0]);
    } else {
      const failure = new Failure("One file at a time", "Put a set of tests in a zip.");
      solving.run("Reading…", () => Promise.reject(failure));
    }
  });
}
addEventListener("hashchange", () => location.reload()); // another link was pasted

starting.run("Loading the problems…", async (turn) => {
  const { problems } = await callForJson(turn, "link/problems");
  const buttons = problems.map((description) =>
    element("button", { onclick: ({ target }) => open(description, target) }, titleOf(description)),
  );
  byId("problems").replaceChildren(...buttons);
  const last = problems.findIndex((description) => description.problem === texts.get("problem"));
  buttons[Math.max(last, 0)].click();
  byId("statement").open = matchMedia("(min-width: 64rem)").matches;
  byId("desk").hidden = false;
});
