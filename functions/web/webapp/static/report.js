// Shows the report on a zip of tests. A zip is "solved" even if some of its tests failed.

import { byId, element, formatBackticks, note, table, toSentence } from "./dom.js";
import { N_, _, formatNumber, ngettext } from "./i18n.js";

const STATUSES = {
  failed: ["bad", N_("failed")],
  disagreed: ["bad", N_("disagreed with the set's answer")],
  agreed: ["good", N_("agreed with the set's answer")],
  solved: ["good", N_("solved")],
  skipped: ["warn", N_("skipped")],
};

/** Returns the headline. If the `report` is too long, the record has only some tests and skipped files. */
export function showReport(record) {
  const { tests: counts, faults, report, warnings } = record;
  const tests = report?.tests ?? record.notable ?? [];
  const skipped = report?.skipped ?? record.skipped_files ?? [];
  const outside = warnings ?? tests.filter(({ warning }) => warning).length;
  const wrong = counts.failed + counts.disagreed;
  const all = wrong + counts.agreed + counts.solved;
  let tone = counts.skipped || outside ? "warn" : "good";
  if (wrong || faults?.length) tone = "bad";
  let title = ngettext("{count} test answered", "{count} tests answered", all);
  if (faults?.length) title = _("The set has faults");
  if (wrong) title = _("{wrong} of {all} tests did not pass", { wrong, all });
  const tally = Object.entries(STATUSES)
    .filter(([status]) => counts[status])
    .map(([status, [, label]]) => `${_(label)}: ${formatNumber(counts[status])}`);
  const rows = [
    ...tests.map(({ input, status, error, warning, notice }) => {
      const remarks = [error?.detail, warning, notice].filter(Boolean);
      return { name: input, status, detail: remarks.join("; ") };
    }),
    ...skipped.map(({ name, reason }) => ({ name, status: "skipped", detail: reason })),
  ];
  const rank = ({ status, detail }) => ({ failed: 0, disagreed: 1 })[status] ?? (detail ? 2 : 3);
  rows.sort((left, right) => rank(left) - rank(right));
  const limits = _("Tests outside the judge's limits: {outside}", { outside });
  const headings = [_("File"), _("Result"), _("Detail")];
  byId("tests").replaceChildren(
    note(tone, title, toSentence(tally.join("; "))),
    outside ? note("warn", limits) : "",
    ...(faults ?? []).map((fault) => note("bad", _("Fault"), toSentence(fault))),
    report ? "" : incompleteListNote(record, tests.length, skipped.length),
    rows.length ? table(headings, rows.map(rowCells)) : "",
  );
  byId("report").hidden = false;
  return title;
}

function incompleteListNote({ notable_count: notable, tests: { skipped } }, testsShown, skippedShown) {
  const sentences = [
    notable > testsShown &&
      _("Tests with an error or a remark: {all}, of which {shown} are listed.", { all: notable, shown: testsShown }),
    skipped > skippedShown &&
      _("Skipped files: {all}, of which {shown} are listed.", { all: skipped, shown: skippedShown }),
    _("The download lists every test, in answerkey-report.json."),
  ];
  return note("", _("This list is not complete"), sentences.filter(Boolean).join(" "));
}

function rowCells({ name, status, detail }) {
  const [tone, label] = STATUSES[status];
  return [name, element("span", { class: `badge ${tone}` }, _(label)), formatBackticks(detail)];
}
