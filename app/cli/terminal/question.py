"""Which question a typed number answers, if any."""

from ...protocol.server_frames import StateFrame
from ...rules.actions import Action


class Question:
    """The one that is open, and its numbering.

    A question can close while the player is reaching for the key: the partner answers, or the clock runs out. No
    timing can tell that late number from a quick answer to the next question. So the next one is numbered from 11,
    the one after from 21, and so on until a line is typed, and the late number matches nothing.
    """

    def __init__(self) -> None:
        self.state: StateFrame | None = None
        """The state that asked it; `None` while nothing is asked."""
        self.first = 1
        """The number of its first choice."""
        self._next_first = 1

    def open(self, state: StateFrame) -> None:
        self.state, self.first = state, self._next_first

    def withdraw(self) -> None:
        """It closed before the player answered."""
        self.state, self._next_first = None, self.first % 90 + 10

    def answer(self, text: str) -> Action | None:
        """The choice that `text` numbers, which closes the question."""
        self._next_first = 1
        legal = self.state["legal"] if self.state else []
        action = {str(number): action for number, action in enumerate(legal, self.first)}.get(text)
        if action:
            self.state = None
        return action
