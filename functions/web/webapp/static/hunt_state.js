// Works out how each round changes the state of "Find my mistake". The state is a stored format:
//
//   step           the current input's place on the ladder, from 1
//   cleared        the steps that this version of the program has passed
//   queue          the inputs to try next, each with the `aim` that the server gave it
//   tried          the fingerprints of the inputs that this version has been run on
//   outputs        the latest outputs: the fingerprints `mark` and `input`, and a `length` in tokens
//   failure        the smallest failure so far, as hunts.py describes it, with the `whole` input that
//                  had it, and `isRightAlone` if its case then passed as the first of another input
//   passed         true if the last output was right, and `remark` is any warning about that output
//   isSameProgram  true once the student has said that the program did not change
//   isRestarted    true in the first round after a restart

import { Failure } from "./failure.js";
import { _ } from "./i18n.js";
import { fingerprint } from "./saved_work.js";

const MAX_OUTPUTS = 30;

export const INITIAL_STATE = { step: 1, cleared: [], queue: [] };

/** Returns a state in which the steps that an earlier version of the program passed no longer count. */
export const restartState = ({ outputs }, step) => ({ ...INITIAL_STATE, step, outputs, isRestarted: true });

export function nextState(state, reply, output) {
  const inputId = fingerprint(state.queue[0].input);
  const tried = [...(state.tried ?? []), inputId];
  const outputs = [...(state.outputs ?? [])];
  const length = countTokens(output);
  if (length) outputs.push({ mark: fingerprint(output), input: inputId, length });
  const next = applyReply(state, reply);
  const queue = next.queue.filter(({ input }) => !tried.includes(fingerprint(input)));
  return { ...next, queue, tried, outputs: outputs.slice(-MAX_OUTPUTS), remark: reply.remark };
}

/** Returns whether to ask if the program changed, which would explain a failure that has since passed. */
export function mayHaveChanged({ failure, queue, isSameProgram }) {
  if (!failure || isSameProgram) return false;
  const passedInParts = failure.cases > 1 && !queue.length;
  return Boolean(failure.isRightAlone || failure.needs_earlier_case || passedInParts);
}

/** Returns the number of the wrong case. A failure too large to show counts within its `whole` input. */
export function wrongCaseNumber({ difference, input, from_case: firstCase }) {
  return input ? difference.case : difference.case + firstCase - 1;
}

/** Returns a Failure if a wrong output seems to belong to another input, or else null. */
export function detectStaleOutput(state, { failure }, output, isGivenForOtherInput) {
  if (!failure) return null;
  const outputId = fingerprint(output);
  const inputId = fingerprint(state.queue[0].input);
  const otherOutputs = (state.outputs ?? []).filter(({ input }) => input !== inputId);
  const advice = _("Run your program on the new input. If you did, press the button again.");
  if (otherOutputs.some(({ mark }) => mark === outputId)) {
    return new Failure(_("This is the same output as before"), advice);
  }
  // On an earlier input, a corrected program prints other numbers, but as many.
  const earlierLengths = [otherOutputs.at(-1)?.length];
  if (state.failure?.answer) earlierLengths.push(countTokens(state.failure.answer));
  const hasStaleLength = failure.counts && (state.isRestarted || earlierLengths.includes(countTokens(output)));
  if (!isGivenForOtherInput && !hasStaleLength) return null;
  const adviceAfterFailure = _("Run your program on the input that is asked for. If you have changed the program, say so first. If this output is for that input, press the button again.");
  return new Failure(_("This looks like the output for another input"), state.failure ? adviceAfterFailure : advice);
}

function applyReply(state, { failure, next }) {
  const { step, cleared, isSameProgram, failure: previous } = state;
  const [{ aim, input }, ...rest] = state.queue;
  if (failure) {
    const previousStands = previous && !previous.isRightAlone && !failure.needs_earlier_case;
    const smallest = previousStands && previous.values < failure.values ? previous : { ...failure, whole: input };
    return { step, cleared, isSameProgram, queue: next, failure: smallest };
  }
  if (previous) {
    const wasTriedAgain = aim === "smaller" && (previous.is_tried_again || previous.from_case > 1);
    const isRightAlone = previous.isRightAlone || wasTriedAgain;
    return { step, cleared, isSameProgram, queue: rest, failure: { ...previous, isRightAlone }, passed: true };
  }
  let nextStep = 1;
  while (nextStep === step || cleared.includes(nextStep)) nextStep++;
  return { step: nextStep, cleared: [...cleared, step], queue: [], passed: true };
}

const countTokens = (text) => text.match(/\S+/g)?.length ?? 0;
