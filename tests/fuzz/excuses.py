"""Schemathesis's hook: the few refusals that are right although the schema cannot say so. Any other is a finding."""

import json
import re
from functools import reduce

import schemathesis
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import RejectedPositiveData

MAX_BODY = 65_536
TERMS = (
    r"seats: expected \d entries, one for each seat",
    r"a locked table takes no latecomers",
    r"\w+ is not a house rule of \w+, only of .*",
    r"the (target|deck|ladder|flor|falta) of \w+ is .*",
    r"pica_pica is played at a table of 6 seats, not \d",
    r"the leader is a seat, from 0 to \d",
    r"a score before a hand is .*|that score cannot occur: .*",
    r"a deal (for this table is|of \w+ (needs|has)) .*|.* is not a card of the \w+ deck",
    r"the card \w+ is repeated: .*",
)
NO_SUCH_SEAT = r"this table's seats are 0 to \d"
NAME_OR_BOT = r"[\w.]+: (a player has a name or is a bot, not both|each of the players needs a name, or a bot)"
NOBODY = r"body: name: this field is required, unless there is a player_token"
NO_PAIRING = r"no two teams meet in that round and slot"
RULES = {
    "create_room": TERMS,
    "create_tournament": (
        *TERMS,
        r"body: table\.\w+ cannot be chosen: a tournament sets it",
        r"body: (only a knockout has a match for third place|rounds is chosen only in a Swiss system)",
        r"body: groups and advance are chosen only with the format groups",
    ),
    "take_seat": (NO_SUCH_SEAT, NOBODY),
    **dict.fromkeys(("join_queue", "play_online"), (NOBODY,)),
    "get_ranking": (r"a club has one ranking: leave out bots",),
    **dict.fromkeys(("seat_bot", "free_seat", "swap_seats", "cover_seat", "give_seat"), (NO_SUCH_SEAT,)),
    "enter_team": (NAME_OR_BOT, r"players: a team of this tournament has \d"),
    "enter_list": (r"the list has no teams", r"line \d+ \(.*"),
    "replace_player": (NAME_OR_BOT, r"a team's players are numbered from 0 to \d"),
    "correct_result": (
        NO_PAIRING,
        r"the winner must be one of the two teams.*",
        r"(body: a result has either|score: one team).*",
    ),
    **dict.fromkeys(("keep_score", "ask_to_play"), (NO_PAIRING,)),
}
"""By route, the messages of rules that join several fields, or a field and what is stored."""
VALUES = {
    "Input should be a valid integer": lambda value: isinstance(value, float),
    "expected a whole number": lambda value: isinstance(value, float),
    "a name cannot hold a line break or a control character": lambda value: not value.isprintable(),
    "a name cannot be blank: it needs a visible character": lambda value: not re.search("[!-~]", value),
    "Input should be less than 3000-01-01": lambda value: value >= "3000-01-01",
    "it is over the limit of 2048 bytes": lambda value: len(json.dumps(value)) > 2048,
}
"""The messages about one field, and what must be true of the value that was sent in it."""


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """Returns whether it is a finding."""
    if response.status_code == 413 and isinstance(failure, AcceptedNegativeData | RejectedPositiveData):
        return response.request.body is None or len(response.request.body) <= MAX_BODY
    if response.status_code == 422 and isinstance(failure, RejectedPositiveData):
        return not _is_right(response.json()["message"], case)
    return True


def _is_right(message, case):
    if message == "that Idempotency-Key was used for a different request":
        return "Idempotency-Key" in case.headers
    rules = RULES.get(case.operation.definition.raw["operationId"], ())

    def holds(fault):
        path, _, cause = fault.partition(": ")
        if cause in VALUES and " " not in path:
            return VALUES[cause](reduce(_part, path.split("."), case.query if case.method == "GET" else case.body))
        return any(re.fullmatch(rule, fault) for rule in rules)

    return holds(message) or all(map(holds, message.split("; ")))


def _part(value, key):
    """A path also names which member of a union was meant, and that is no key."""
    return value[int(key)] if isinstance(value, list) else value.get(key, value)
