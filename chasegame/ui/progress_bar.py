"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chasegame.ui.output import is_terminal


@contextmanager
def progress_bar(label: str, total: int, plain: bool = False) -> Iterator[Callable[[int], None]]:
    if not is_terminal(sys.stderr, plain):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread, because worker processes are forked while it is on show.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, advance=done, refresh=True)
