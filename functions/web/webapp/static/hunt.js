// "Find my mistake": the student runs their own program on each input, and gives its output.

import { asFields, call, callForJson, requireNumbers } from "./api.js";
import { tooLargeToSend } from "./check.js";
import { byId, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { Failure } from "./failure.js";
import { showFinding, showLadder, showNextInput } from "./finding.js";
import { Steps } from "./player.js";
import { IS_IN_AN_APP, copy, saveAs } from "./saving.js";
import { records } from "./store.js";
import { Task } from "./task.js";
import { N_, _ } from "./words.js";

const [hunting, copying] = [new Task("hunt-status"), new Task("hunt-copy-status")];
const steps = new Steps("hunt-steps", "hunt-player");
export const printed = new Editor("printed", {
  label: N_("What it printed"),
  name: N_("what it printed"),
  onChange: () => hunting.isBusy || hunting.cancel(),
  onFile: check,
  exact: true,
});
let problem, ladder;
/**
 * `step` is the place on the ladder, from 1, and `queue` has the inputs to try, each with its
 * `aim`. `failure` is the last one found, and `passed` says that the last input was answered rightly.
 */
let state = null;
let lastOutput = null;

export async function openHunt(description) {
  const isAnother = problem !== description.problem;
  ({ problem, ladder } = description);
  printed.describe(_("Paste or drop your program's output here."));
  if (isAnother) {
    hunting.cancel();
    [state, lastOutput] = [null, null];
    byId("hunting").hidden = true;
    const [saved] = await Promise.all([records.get(`${problem}/hunt`), printed.open(problem)]);
    if (problem !== description.problem) return;
    state = saved ?? { step: 1, queue: [] };
    byId("hunt").open ||= Boolean(state.failure || state.step > 1);
  }
  resume();
}

export function check() {
  if (!state?.queue.length || hunting.isBusy) return;
  hunting.run(_("Checking your output…"), async (turn) => {
    if (printed.isEmpty) {
      throw new Failure(_("There is no output"), _("Paste it, or say that the program crashed."));
    }
    await turn.wait(printed.requireCurrent());
    const output = await turn.wait(new Blob([printed.content]).text());
    if (output === lastOutput) {
      lastOutput = null;
      const advice = _("Run your program on the new input. If you did, press Check again.");
      throw new Failure(_("This is the same output as before"), advice);
    }
    await judge(turn, printed.content);
    lastOutput = output;
  });
}

function resume() {
  if (!state || !byId("hunt").open) return;
  hunting.run(_("Preparing an input…"), (turn) => moveTo(turn, state), { unasked: true });
}

async function judge(turn, output) {
  const [{ aim, input }, ...rest] = state.queue;
  const fields = await turn.wait(asFields(aim ? { input, output } : { output }));
  if (!fields) throw tooLargeToSend();
  Object.assign(fields, aim ? { aim } : { step: state.step });
  const { failure, next } = await callForJson(turn, `link/${problem}/hunt`, { fields });
  let after = { step: state.step + 1, queue: [], passed: true };
  if (failure) {
    after = { step: state.step, queue: next, failure: { ...failure, whole: input } };
  } else if (state.failure) {
    // A smaller input starts with the case that failed, unless it is the only case there can be.
    const isRightAlone = state.failure.isRightAlone || (aim === "smaller" && state.failure.from_case > 1);
    after = { ...state, queue: rest, failure: { ...state.failure, isRightAlone }, passed: true };
  }
  await moveTo(turn, after);
  printed.clear();
  byId("hunt-result").focus({ preventScroll: true });
  reveal(byId("hunt-result"));
}

/** The state changes only once its input is here, so a failed call can simply be made again. */
async function moveTo(turn, next) {
  if (!next.failure && !next.queue.length && next.step <= ladder.length) {
    const { text } = await call(turn, `link/${problem}/ladder`, { query: { step: next.step } });
    next = { ...next, queue: [{ input: requireNumbers(text) }] };
  }
  records.put(`${problem}/hunt`, (state = next));
  showLadder(ladder, state);
  showFinding(ladder, state);
  showNextInput(state);
  byId("hunting").hidden = false;
  steps.hide();
  const { input, whole, difference, from_case: first } = state.failure ?? {};
  if (!difference?.expected) return;
  const number = difference.case + (input ? 0 : first - 1);
  steps.show(problem, { content: input ?? whole }, number, difference.position, false);
}

function restartFrom(step) {
  lastOutput = null;
  hunting.run(_("Preparing an input…"), async (turn) => {
    await moveTo(turn, { step, queue: [] });
    byId("hunt-copy").focus();
  });
}

byId("hunt").ontoggle = resume;
byId("hunt-check").onclick = check;
byId("hunt-crashed").onclick = () =>
  hunting.run(_("Preparing an input…"), (turn) => judge(turn, ""));
byId("hunt-fixed").onclick = () => restartFrom(state.step);
byId("hunt-restart").onclick = () => restartFrom(1);
byId("hunt-copy").onclick = ({ target }) =>
  copying.run(_("Copying…"), () => copy(state.queue[0].input, target), { unasked: true });
byId("hunt-download").hidden = IS_IN_AN_APP;
byId("hunt-download").onclick = () => saveAs("input.txt", state.queue[0].input);
