"""Lines that scroll, with a prompt under them."""

import io
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

WIDEST_RULE = 72


class Screen:
    def __init__(self, echoed: bool) -> None:
        """`echoed` is whether the terminal itself shows what is typed, Enter included."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = Console(markup=False, highlight=False, emoji=False)
        self.symbols = self._console.encoding.startswith("utf")
        self._echoed, self._prompting = echoed, False

    def show(self, lines: Iterable[Text | Rule]) -> None:
        for line in lines:
            self.end_prompt()
            if isinstance(line, Rule):
                self._console.print(line, width=WIDEST_RULE)
            else:
                # A link that was broken over two lines could not be copied.
                self._console.print(line, soft_wrap=not self._console.is_terminal or "://" in line.plain)

    def prompt(self) -> None:
        if not self._prompting:
            self._console.print(Text("> ", "bold cyan"), end="", soft_wrap=True)
            self._prompting = True

    def end_prompt(self) -> None:
        if self._prompting:
            self._prompting = False
            self._console.print()

    def entered(self, text: Text) -> None:
        if self._prompting and not self._echoed:
            self._console.print(text, soft_wrap=True)
        self._prompting = False
