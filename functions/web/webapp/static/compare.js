// Compares as the server's compare.py does, for an output that is too large to send.

const tokenPattern = () => /[^ \t-\r]+/g; // only ASCII white space separates tokens, as on a judge
const NON_BLANK_LINE = /[^ \t-\r][^\n]*/g;
const TWO_ON_A_LINE = /[^ \t-\r][ \t]+[^ \t-\r]/;

/** Returns the verdict, as the check route does. `answer` has one line for each case. */
export function compare(answer, output) {
  const cases = answer.match(NON_BLANK_LINE);
  const byToken = firstDifference(cases, () => output);
  if (!byToken) return { verdict: "accepted" };
  // After a line that is too short or too long, the tokens differ only in some later case.
  const lines = output.split("\n");
  // Closing words after the last line of numbers, such as an IDE's "Process finished", are left out.
  lines.length = lines.findLastIndex((line) => /^[ \t]*-?\d/.test(line)) + 1;
  const byLine = cases.length > 1 ? lineDifference(cases, lines, byToken.case) : null;
  if (!byLine) return byToken;
  if (byLine.verdict === byToken.verdict) return byLine;
  const numbers = lines.join("\n");
  const onlyClosingWordsAreUnreadable = firstDifference(cases, () => numbers)?.found === null;
  return onlyClosingWordsAreUnreadable && byLine.case < byToken.case ? byLine : byToken;
}

/** Returns null unless the output is seen to give each case a line. The tokens differ in `tokenCase`. */
function lineDifference(cases, lines, tokenCase) {
  // An index counts from 0 and a case from 1, so the index `difference.case` is that of the next case.
  const answersCase = (index, line = "") => index < cases.length && !firstDifference([cases[index]], () => line);
  if (lines.length === cases.length) {
    const difference = firstDifference(cases, (index) => lines[index], { lineByLine: true });
    if (difference) {
      const isBlank = !tokenPattern().test(lines[difference.case - 1]);
      if (!isBlank || answersCase(difference.case, lines[difference.case])) return difference;
    }
  }
  const nonBlank = lines.filter((line) => tokenPattern().test(line));
  const difference = firstDifference(cases.slice(0, nonBlank.length), (index) => nonBlank[index], { lineByLine: true });
  if (!difference || nonBlank.length === cases.length) return difference;
  if (!nonBlank.some((line) => TWO_ON_A_LINE.test(line))) return null;
  if (answersCase(difference.case, nonBlank[difference.case])) return difference;
  if (answersCase(difference.case, nonBlank[difference.case - 1]) && difference.case < tokenCase) {
    const [expected] = tokenPattern().exec(cases[difference.case - 1]);
    return { verdict: "wrong_answer", case: difference.case, position: 1, expected, found: null };
  }
  return null;
}

/** `getOutput(index)` returns that case's line if `lineByLine` is set, and the whole output if not. */
function firstDifference(cases, getOutput, { lineByLine = false } = {}) {
  let outputTokens = tokenPattern();
  for (const [index, answerLine] of cases.entries()) {
    if (lineByLine) outputTokens = tokenPattern();
    const answerTokens = tokenPattern();
    const mustEnd = lineByLine || index === cases.length - 1;
    for (let position = 1; ; position++) {
      const expected = answerTokens.exec(answerLine)?.[0] ?? null;
      if (expected === null && !mustEnd) break;
      const found = outputTokens.exec(getOutput(index))?.[0].slice(0, 200) ?? null;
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
