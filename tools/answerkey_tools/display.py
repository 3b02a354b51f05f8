"""Tables and progress bars. A user's text in them is never read as markup.

rich is imported only to draw: it takes longer to load than a small command takes to run.
"""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager

from answerkey.errors import printable
from answerkey_tools import console


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], right: Container[int] = ()
) -> None:
    """One line a row and nothing cut short, so that it can be searched. `right` lists columns."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        grid.add_column(Text(heading), justify="right" if column in right else "left", no_wrap=True)
    for row in rows:
        grid.add_row(*(Text(printable(str(cell))) for cell in row))
    screen = Console(width=1 << 16)
    with screen.capture() as drawn:
        screen.print(grid)
    console.write_text("".join(f"{line.rstrip()}\n" for line in drawn.get().splitlines()))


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
