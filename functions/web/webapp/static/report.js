// The report on a zip of tests. A zip is "solved" even if some tests failed, so they are counted.

import { byId, counted, element, note } from "./dom.js";

const MOST_ROWS = 500;
const STATUSES = {
  failed: ["bad", "failed"],
  disagreed: ["bad", "disagreed with the set's answer"],
  agreed: ["good", "agreed with the set's answer"],
  solved: ["good", "solved"],
  skipped: ["warn", "skipped"],
};

/** Returns the headline. */
export function showReport({ tests: counts, faults, report }) {
  const wrong = counts.failed + counts.disagreed;
  const all = counted(wrong + counts.agreed + counts.solved, "test");
  let [tone, title] = [counts.skipped ? "warn" : "good", `${all} answered`];
  if (faults?.length) [tone, title] = ["bad", "The set has faults"];
  if (wrong) [tone, title] = ["bad", `${wrong} of ${all} did not pass`];
  const tally = Object.entries(STATUSES)
    .filter(([status]) => counts[status])
    .map(([status, [, words]]) => `${counts[status]} ${words}`);
  const rowOf = ({ input, status, error, warning, notice }) =>
    [input, status, [error?.detail ?? warning, notice].filter(Boolean).join("; ")];
  const rows = [
    ...(report?.tests ?? []).map(rowOf),
    ...(report?.skipped ?? []).map(({ name, reason }) => [name, "skipped", reason]),
  ];
  const rank = ([, status]) => Object.keys(STATUSES).indexOf(status);
  rows.sort((one, other) => rank(one) - rank(other));
  const whole = report && rows.length <= MOST_ROWS;
  const advice = "The download lists every test, in answerkey-report.json.";
  byId("tests").replaceChildren(
    note(tone, title, `${tally.join(", ")}.`),
    ...(faults ?? []).map((fault) => note("bad", "Fault", fault)),
    rows.length ? table(rows.slice(0, MOST_ROWS)) : "",
    whole ? "" : element("p", { class: "hint" }, advice),
  );
  byId("report").hidden = false;
  return title;
}

function table(rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const badge = (status) => element("span", { class: `badge ${STATUSES[status][0]}` }, status);
  const lines = rows.map(([name, status, detail]) => line("td", [name, badge(status), detail]));
  const head = element("thead", {}, line("th", ["File", "Result", "Detail"]));
  return element("table", {}, head, element("tbody", {}, ...lines));
}
