// Runs "Find my mistake": the student runs their own program on each input, and gives its output.

import { call, callForJson, requireNumbers, toFields } from "./api.js";
import { byId, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { IS_IN_APP_BROWSER, copyText, downloadText } from "./export.js";
import { Failure, tooLargeToSend } from "./failure.js";
import { INITIAL_STATE, detectStaleOutput, nextState, restartState, wrongCaseNumber } from "./hunt_state.js";
import { showLadder, showNextInput, showResult } from "./hunt_view.js";
import { N_, _ } from "./i18n.js";
import { StepsView } from "./player.js";
import { fingerprint, getWork, newRecordName, saveWork } from "./saved_work.js";
import { records } from "./storage.js";
import { Task } from "./task.js";

const MAX_UNDO_STEPS = 20;
const huntTask = new Task("hunt-status");
const steps = new StepsView("hunt-steps", "hunt-player");
export const huntEditor = new Editor("printed", {
  label: N_("What it printed"),
  name: N_("what it printed"),
  onChange: () => {
    if (!huntTask.isBusy) huntTask.cancel(); // takes the last failure away
  },
  onFile: checkHuntOutput,
  getInputId: () => inputId,
});
let problem, ladder;
let state = null; // hunt_state.js describes its fields
let inputId = null; // the fingerprint of the input that the student is asked to run
let staleOutputId = null; // an output that was refused as stale is taken if it is given again

export async function openHunt(description) {
  const isNewProblem = problem !== description.problem;
  ({ problem, ladder } = description);
  huntEditor.updateTexts(_("Paste or drop your program's output here."));
  if (isNewProblem) {
    huntTask.cancel();
    state = inputId = null;
    byId("hunting").hidden = true;
    const [saved] = await Promise.all([loadState(getWork(problem).hunts.at(-1)), huntEditor.restore(problem)]);
    if (problem !== description.problem) return; // another problem was opened meanwhile
    state = saved ?? INITIAL_STATE;
    if (state.failure || state.cleared.length) byId("hunt").open = true;
  } else if (huntTask.isBusy || huntTask.hasFailed) {
    if (state) render();
    return;
  }
  resume();
}

export function checkHuntOutput() {
  submit({ crashed: false });
}

function submit({ crashed }) {
  if (!state?.queue.length || huntTask.isBusy) return;
  huntTask.run(_("Checking your output…"), async (context) => {
    if (huntEditor.isEmpty && !crashed) {
      throw new Failure(_("There is no output"), _("Paste it, or say that the program crashed."));
    }
    await context.wait(huntEditor.requireUnchangedFile());
    const output = await context.wait(new Blob([huntEditor.content]).text());
    const reply = await sendOutput(context, crashed);
    const isGivenForOtherInput = !huntEditor.isEmpty && (huntEditor.givenFor ?? inputId) !== inputId;
    const isConfirmed = staleOutputId === fingerprint(output);
    const warning = isConfirmed ? null : detectStaleOutput(state, reply, output, isGivenForOtherInput);
    staleOutputId = warning ? fingerprint(output) : null;
    if (warning) throw warning;
    await setState(context, nextState(state, reply, output));
    huntEditor.clear();
    byId("hunt-result").focus({ preventScroll: true });
    reveal(byId("hunt-result"));
  });
}

function resume() {
  if (!state || !byId("hunt").open) return;
  huntTask.run(_("Preparing an input…"), (context) => setState(context, state), { scroll: false });
}

/** An input of the ladder has no `aim`, and is not sent, since the server makes it from its `step`. */
async function sendOutput(context, crashed) {
  const [{ aim, input }] = state.queue;
  const output = huntEditor.content;
  const fields = await context.wait(toFields(aim ? { input, output } : { output }));
  if (!fields) throw tooLargeToSend(_("See that your program prints only the answer."));
  Object.assign(fields, { crashed }, aim ? { aim } : { step: state.step });
  return callForJson(context, `link/${problem}/hunt`, { fields }).catch((error) => {
    if (error.code !== "bad_input") throw error;
    throw new Failure(_("Check the output"), error.message, { code: error.code });
  });
}

async function loadState(entry) {
  if (!entry) return null;
  entry.held ??= await records.get(entry.record);
  return entry.held;
}

/** Changes the state only once its input has arrived, so a failed call can simply be made again. */
async function setState(context, next) {
  const work = getWork(problem);
  const earlierEntries = next === state ? [] : work.hunts;
  if (!next.failure && !next.queue.length && next.step <= ladder.length) {
    const { text } = await call(context, `link/${problem}/ladder`, { query: { step: next.step } });
    next = { ...next, queue: [{ input: requireNumbers(text) }] };
  }
  if (next !== state) {
    const entry = { record: newRecordName(), held: next };
    await context.wait(records.put(entry.record, next));
    state = next;
    work.hunts = [...earlierEntries.slice(-MAX_UNDO_STEPS), entry];
    saveWork(problem);
  }
  render();
}

function render() {
  const { queue, failure } = state;
  inputId = queue.length ? fingerprint(queue[0].input) : null;
  byId("hunting").hidden = false;
  byId("hunt-back").hidden = getWork(problem).hunts.length < 2;
  showLadder(ladder, state);
  showResult(ladder, state);
  showNextInput(state);
  steps.hide();
  if (!failure?.difference?.expected) return;
  const source = { content: failingInput() };
  steps.show(problem, source, wrongCaseNumber(failure), failure.difference.position, { scroll: false });
}

function failingInput() {
  return state.failure.input ?? state.failure.whole;
}

function undoStep() {
  huntTask.run(_("Preparing an input…"), async (context) => {
    const { hunts } = getWork(problem);
    const previous = await context.wait(loadState(hunts.at(-2)));
    if (!previous) throw new Failure(_("That cannot be taken back"), _("This browser did not save it."));
    hunts.pop();
    state = previous;
    saveWork(problem);
    render();
    byId("hunt-copy").focus();
  });
}

function restartFrom(step) {
  huntTask.run(_("Preparing an input…"), async (context) => {
    await setState(context, restartState(state, step));
    huntEditor.clear();
    byId("hunt-copy").focus();
  });
}

function confirmSameProgram() {
  huntTask.run(_("Preparing an input…"), async (context) => {
    await setState(context, { ...state, isSameProgram: true });
    byId("hunt-result").focus();
  });
}

function bindCopyAndDownload(id, getText) {
  const copyTask = new Task(`${id}-copy-status`);
  byId(`${id}-copy`).onclick = ({ target }) =>
    copyTask.run(_("Copying…"), () => copyText(getText(), target), { scroll: false });
  byId(`${id}-download`).hidden = IS_IN_APP_BROWSER;
  byId(`${id}-download`).onclick = () => downloadText("input.txt", getText());
}

byId("hunt").ontoggle = resume;
byId("hunt-check").onclick = checkHuntOutput;
byId("hunt-crashed").onclick = () => submit({ crashed: true });
byId("hunt-fixed").onclick = () => restartFrom(state.step);
byId("hunt-same").onclick = confirmSameProgram;
byId("hunt-changed").onclick = () => restartFrom(state.step);
byId("hunt-back").onclick = undoStep;
byId("hunt-restart").onclick = () => restartFrom(1);
bindCopyAndDownload("hunt", () => state.queue[0].input);
bindCopyAndDownload("hunt-failing", failingInput);
