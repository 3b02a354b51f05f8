// The server's comparison, for an output that is too large to send to it. See compare.py.

const token = () => /[^ \t-\r]+/g; // only ASCII white space parts tokens, as on a judge
const FILLED_LINE = /[^ \t-\r][^\n]*/g;
const ANY_LINE = /[^\n]*\n|[^\n]+/g;

/** The verdict, as the check route gives it. `answer` has one line a case. */
export function compare(answer, output) {
  const cases = answer.match(FILLED_LINE);
  const byToken = firstDifference(cases, () => output);
  if (!byToken) return { verdict: "accepted" };
  // After a line that is too short or too long, the tokens differ only in some later case.
  const lines = cases.length > 1 && linesOf(output, cases.length);
  const byLine = lines && firstDifference(cases, (index) => lines[index], true);
  return byLine && byLine.verdict === byToken.verdict ? byLine : byToken;
}

/** `textOf(index)` is the output of a case. It is read on from the last case, unless `apart`. */
function firstDifference(cases, textOf, apart = false) {
  let printed = token();
  for (const [index, right] of cases.entries()) {
    if (apart) printed = token();
    const [wanted, mustEnd] = [token(), apart || index === cases.length - 1];
    for (let position = 1; ; position++) {
      const expected = wanted.exec(right)?.[0] ?? null;
      if (expected === null && !mustEnd) break;
      const found = printed.exec(textOf(index))?.[0].slice(0, 200) ?? null;
      if (found !== expected) {
        const readable = /^(0|-?[1-9]\d*)$/.test(found ?? "0");
        const verdict = readable ? "wrong_answer" : "unreadable_output";
        return { verdict, case: index + 1, position, expected, found };
      }
      if (expected === null) break;
    }
  }
  return null;
}

/** Null unless there are that many lines, with the blank ones between them or without. */
function linesOf(output, count) {
  let end = output.length;
  while (end && !token().test(output[end - 1])) end--;
  const inner = output.slice(output.search(token()), end);
  for (const pattern of [FILLED_LINE, ANY_LINE]) {
    const lines = [];
    for (const [line] of inner.matchAll(pattern)) if (lines.push(line) > count) break;
    if (lines.length === count) return lines;
  }
  return null;
}
