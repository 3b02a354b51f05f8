// "Find my mistake": the student runs their own program on each input, and gives its output.

import { asFields, call, callForJson, requireNumbers } from "./api.js";
import { tooLargeToSend } from "./check.js";
import { byId, reveal } from "./dom.js";
import { Editor } from "./editor.js";
import { Failure } from "./failure.js";
import { showFinding, showLadder, showNextInput } from "./finding.js";
import { Steps } from "./player.js";
import { IS_IN_AN_APP, copy, saveAs } from "./saving.js";
import { records, work } from "./store.js";
import { Task } from "./task.js";
import { N_, _ } from "./words.js";

const hunting = new Task("hunt-status");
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
 * `step` is the place on the ladder, from 1, and `cleared` has those that this version of the
 * program passed. `queue` has the inputs to try, each with its `aim`. `failure` is the least one
 * found, and `passed` says that `lastOutput` was right.
 */
let state = null;

export async function openHunt(description) {
  const isAnother = problem !== description.problem;
  ({ problem, ladder } = description);
  printed.describe(_("Paste or drop your program's output here."));
  if (isAnother) {
    hunting.cancel();
    state = null;
    byId("hunting").hidden = true;
    const { record } = work.find(`${problem}/hunt`);
    const [saved] = await Promise.all([records.get(record), printed.open(problem)]);
    if (problem !== description.problem) return;
    state = saved ?? { step: 1, cleared: [], queue: [] };
    byId("hunt").open ||= Boolean(state.failure || state.cleared.length);
  }
  resume();
}

export function check() {
  submit(false);
}

function submit(crashed) {
  if (!state?.queue.length || hunting.isBusy) return;
  hunting.run(_("Checking your output…"), async (turn) => {
    if (printed.isEmpty && !crashed) {
      throw new Failure(_("There is no output"), _("Paste it, or say that the program crashed."));
    }
    await turn.wait(printed.requireCurrent());
    const output = await turn.wait(new Blob([printed.content]).text());
    if (output && output === state.lastOutput) {
      state.lastOutput = null;
      const advice = _("Run your program on the new input. If you did, press the button again.");
      throw new Failure(_("This is the same output as before"), advice);
    }
    await moveTo(turn, { ...stateAfter(await judge(turn, crashed)), lastOutput: output });
    printed.clear();
    byId("hunt-result").focus({ preventScroll: true });
    reveal(byId("hunt-result"));
  });
}

function resume() {
  if (!state || !byId("hunt").open) return;
  hunting.run(_("Preparing an input…"), (turn) => moveTo(turn, state), { unasked: true });
}

async function judge(turn, crashed) {
  const [{ aim, input }] = state.queue;
  const fields = await turn.wait(asFields({ ...(aim && { input }), output: printed.content }));
  if (!fields) throw tooLargeToSend();
  Object.assign(fields, { crashed }, aim ? { aim } : { step: state.step });
  return callForJson(turn, `link/${problem}/hunt`, { fields }).catch((error) => {
    throw error.code === "bad_input" ? new Failure(_("Check the output"), error.message) : error;
  });
}

function stateAfter({ failure, next }) {
  const { step, cleared, failure: before, queue: [{ aim, input }, ...rest] } = state;
  if (failure) {
    const isSure = before && !before.isRightAlone && !failure.needs_earlier_case;
    const least = isSure && before.values < failure.values ? before : { ...failure, whole: input };
    return { step, cleared, queue: next, failure: least };
  }
  if (before) {
    // A smaller input starts with the case that failed, unless it is the only case there can be.
    const isRightAlone = before.isRightAlone || (aim === "smaller" && before.from_case > 1);
    return { step, cleared, queue: rest, failure: { ...before, isRightAlone }, passed: true };
  }
  let lowest = 1;
  while (lowest === step || cleared.includes(lowest)) lowest++;
  return { step: lowest, cleared: [...cleared, step], queue: [], passed: true };
}

/** The state changes only once its input is here, so a failed call can simply be made again. */
async function moveTo(turn, next) {
  if (!next.failure && !next.queue.length && next.step <= ladder.length) {
    const { text } = await call(turn, `link/${problem}/ladder`, { query: { step: next.step } });
    next = { ...next, queue: [{ input: requireNumbers(text) }] };
  }
  if (next !== state) work.save(`${problem}/hunt`, "", (state = next));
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

/** What an earlier version of the program passed no longer counts. */
function restartFrom(step) {
  hunting.run(_("Preparing an input…"), async (turn) => {
    await moveTo(turn, { step, cleared: [], queue: [] });
    printed.clear();
    byId("hunt-copy").focus();
  });
}

function offer(id, textOf) {
  const copying = new Task(`${id}-copy-status`);
  byId(`${id}-copy`).onclick = ({ target }) =>
    copying.run(_("Copying…"), () => copy(textOf(), target), { unasked: true });
  byId(`${id}-download`).hidden = IS_IN_AN_APP;
  byId(`${id}-download`).onclick = () => saveAs("input.txt", textOf());
}

byId("hunt").ontoggle = resume;
byId("hunt-check").onclick = check;
byId("hunt-crashed").onclick = () => submit(true);
byId("hunt-fixed").onclick = () => restartFrom(state.step);
byId("hunt-restart").onclick = () => restartFrom(1);
offer("hunt", () => state.queue[0].input);
offer("hunt-failing", () => state.failure.input ?? state.failure.whole);
