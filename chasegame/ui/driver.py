"""The one loop that joins a mode to a screen."""

import sys
from contextlib import suppress

from chasegame.modes.commands import Quit
from chasegame.modes.mode import Mode
from chasegame.modes.shown import Prompt
from chasegame.ui.output import is_terminal
from chasegame.ui.screen import Screen


def open_screen(plain: bool = False, json: bool = False) -> Screen:
    if json:
        from chasegame.ui.protocol import JsonScreen

        return JsonScreen()
    if sys.stdin.isatty() and is_terminal(sys.stdout, plain):
        from chasegame.ui.terminal import terminal_screen

        if screen := terminal_screen():
            return screen
    from chasegame.ui.plain import PlainScreen

    return PlainScreen()


def drive(mode: Mode, screen: Screen) -> None:
    try:
        while prompt := mode.prompt():
            flush(mode, screen, None if mode.again else prompt)
            with mode.waiting():
                line = screen.ask(prompt, mode.again)
            mode.take(line)
    except (Quit, KeyboardInterrupt):
        mode.leave()
        with suppress(OSError):  # the terminal may be gone
            flush(mode, screen)
    finally:
        flush(mode, screen)


def flush(mode: Mode, screen: Screen, prompt: Prompt | None = None) -> None:
    shown, mode.shown[:] = mode.shown[:], []
    screen.page(shown, prompt)
