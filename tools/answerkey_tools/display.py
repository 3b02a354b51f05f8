"""Tables and progress bars. A user's text in them is never read as markup.

rich is imported only to draw: it takes longer to load than a small command takes to run.
"""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap, zip_longest

from answerkey.quoting import printable
from answerkey_tools import console


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], right: Container[int] = ()
) -> None:
    """Prints each row on one line, uncut, so it can be searched. Columns in `right` align right."""
    from rich.cells import cell_len  # a whole `Table` would take a tenth of a second to draw

    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*lines, fillvalue="")]

    def pad(column: int, cell: str) -> str:
        spaces = " " * (widths[column] - cell_len(cell))
        return spaces + cell if column in right else cell + spaces

    console.write_lines("  ".join(starmap(pad, enumerate(line))).rstrip() for line in lines)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the bar, which shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    screen = Console(stderr=True)
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)
