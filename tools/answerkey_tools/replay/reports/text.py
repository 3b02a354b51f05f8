"""Prints a study on the terminal."""

from answerkey_tools import console, display
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.study import Study


def show(study: Study) -> None:
    first = [tables.limits_table(study, with_clients=len(study.models) > 1)] if study.limits else []
    for table in first or tables.traffic_tables(study):
        _show_table(table)
        console.write_lines([""])
    facts = [f"{name + ':':8}{fact}" for name, fact in tables.facts(study).items()]
    console.write_lines([*facts, *_next_step(study)])
    for table in tables.hit_tables(study, tables.CLIENTS_IN_BRIEF):
        console.write_lines([""])
        _show_table(table)
    for title, lines in tables.settings_blocks(study):
        console.write_lines(["", f"{title}:", *(f"  {line}" for line in lines)])


def _show_table(table: tables.Table) -> None:
    if table.title:
        console.write_lines([table.title])
    display.table(table.headings, table.rows, right=table.numbers)


def _next_step(study: Study) -> list[str]:
    if study.limits:
        advice = "nginx and API Gateway have no sliding window: for their settings, add --burst N."
        return [] if study.models[0].burst else [advice]
    has_keys = tables.keyed_arrivals(study)
    search = ", or --max-clients N for the lowest that hits no more" if has_keys else ""
    return [f"To see who would be hit, add --limit RATE{search}."]
