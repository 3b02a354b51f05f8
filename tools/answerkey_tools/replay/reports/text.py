"""A study for the terminal."""

from answerkey_tools import console, display
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.simulate import CLIENTS_IN_BRIEF
from answerkey_tools.replay.study import Study


def show(study: Study) -> None:
    first = [tables.limits(study, with_clients=len(study.models) > 1)] if study.limits else None
    for number, table in enumerate(first or tables.traffic(study)):
        _show(table, is_first=not number)
    facts = [f"{name + ':':8}{fact}" for name, fact in tables.facts(study).items()]
    console.write_lines(["", *facts, *_next_step(study)])
    for table in tables.hit(study, CLIENTS_IN_BRIEF):
        _show(table)
    for title, lines in tables.settings(study):
        console.write_lines(["", f"{title}:", *(f"  {line}" for line in lines)])


def _show(table: tables.Table, is_first: bool = False) -> None:
    if not is_first:
        console.write_lines([""])
    if table.title:
        console.write_lines([table.title])
    display.table(table.headings, table.rows, right=table.numbers)


def _next_step(study: Study) -> list[str]:
    if study.limits:
        advice = "nginx and API Gateway have no sliding window: for their settings, add --burst N."
        return [] if study.models[0].burst else [advice]
    search = ", or --max-clients N for the lowest that hits no more" if tables.keyed(study) else ""
    return [f"To see who would be hit, add --limit RATE{search}."]
