"""`pato replay`: referees hand records, or tells them in words."""

import codecs
import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, cast

import typer
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from ...protocol.errors import Refusal
from ...rules.errors import BadRecord, RuleError
from ...rules.records import RecordedResult, checked_record, differences, referee
from ..output import fail
from .record_reader import Found, read_records
from .replay_story import LONGEST_HISTORY, fetched, is_link, stories_of

_CHUNK = 1 << 16
_WRONG, _UNREADABLE = 1, 2

Kind = Literal["agree", "unstated", "wrong", "refused"]
_KINDS: dict[Kind, str] = {
    "agree": "with the right result",
    "unstated": "legal with no result stated",
    "wrong": "with a wrong result",
    "refused": "illegal or broken",
}


class Verdict(NamedTuple):
    kind: Kind
    result: RecordedResult | None = None
    error: str | None = None


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE", hidden=True)],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each record.")] = False,
    story: Annotated[bool, typer.Option("--story", help="Tell each hand in words.")] = False,
    match: Annotated[int | None, typer.Option(min=1, metavar="N", help="With --story: only this match.")] = None,
    hand: Annotated[int | None, typer.Option(min=1, metavar="N", help="With --story: only this hand.")] = None,
) -> None:
    """Referee hand records, such as pato arena --records writes.

    A FILE of - is standard input. Exits 1 if a record is illegal or its stated result is wrong, and 2 if a file cannot
    be read or is empty. With --story, a FILE may also hold a table's history or an archived match, or be a link to one.
    """
    # A fault may quote a character that the output's encoding lacks.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    if (story and as_json) or (not story and (match or hand)):
        fail("replay", "--story and --json do not go together" if story else "--match and --hand need --story")
    if story:
        raise typer.Exit(max([_tell_stories(name, match, hand) for name in files]))
    if any(map(is_link, files)):
        fail("replay", "a link needs --story: what it leads to hides cards, so it cannot be refereed")
    counts: Counter[Kind] = Counter()
    unreadable = False
    for name in files:
        label = _label(name)
        before = counts.total()
        try:
            with _opened(name, label) as text:
                for found in read_records(text):
                    verdict = _judge(found)
                    counts[verdict.kind] += 1
                    _tell(verdict, f"{label}, line {found.line}" if files[1:] else f"line {found.line}", as_json)
        except BrokenPipeError:
            raise
        except OSError as error:
            print(f"cannot read {label}: {error.strerror}", file=sys.stderr)
            unreadable = True
        else:
            if counts.total() == before:
                print(f"{label} holds no hand records", file=sys.stderr)
                unreadable = True
    if counts and not as_json:
        summary = ", ".join(f"{counts[kind]:,} {words}" for kind, words in _KINDS.items() if counts[kind])
        print(f"{counts.total():,} record{'s' * (counts.total() != 1)}: {summary}")
    raise typer.Exit(_UNREADABLE if unreadable else _WRONG if counts["wrong"] or counts["refused"] else 0)


def _tell_stories(name: str, match: int | None, hand: int | None) -> int:
    """Returns the exit status."""
    label, status, told = _label(name), 0, 0
    try:
        for found in _objects(name, label):
            try:
                if found.fault:
                    raise BadRecord(found.fault)
                for each in stories_of(found.value):
                    if match in (None, each.match) and hand in (None, each.hand):
                        print("\n  ".join(map(_escaped, each.lines)), end="\n\n")
                        told += 1
            except RuleError as error:
                print(f"{label}, line {found.line}: {_escaped(str(error))}", file=sys.stderr)
                status = _WRONG
    except BrokenPipeError:
        raise
    except (OSError, Refusal, ValueError) as error:
        print(f"cannot read {label}: {_escaped(getattr(error, 'strerror', None) or str(error))}", file=sys.stderr)
        return _UNREADABLE
    if not told and not status:
        print(f"{label} holds no {'such hand' if match or hand else 'hands'}", file=sys.stderr)
        return _UNREADABLE
    return status


def _objects(name: str, label: str) -> Iterator[Found]:
    if is_link(name):
        yield Found(1, fetched(name))
    else:
        with _opened(name, label) as text:
            yield from read_records(text, LONGEST_HISTORY)


def _label(name: str) -> str:
    # A link's fragment may hold a seat's token.
    return "standard input" if name == "-" else _escaped(name.partition("#")[0] if is_link(name) else name)


def _judge(found: Found) -> Verdict:
    if found.fault:
        return Verdict("refused", error=found.fault)
    if isinstance(found.value, dict) and found.value.keys() & {"players", "seats"} and "actions" not in found.value:
        return Verdict("refused", error="not a hand record: a history or a match hides cards, so only --story reads it")
    try:
        record = checked_record(found.value)
        result = referee(record)
    except RuleError as error:
        return Verdict("refused", error=str(error))
    stated = record.get("result")
    if stated is None:
        return Verdict("unstated", result)
    if wrong := "; ".join(differences(stated, result)):
        return Verdict("wrong", result, f"the stated result is wrong: {wrong}")
    return Verdict("agree", result)


def _tell(verdict: Verdict, where: str, as_json: bool) -> None:
    error = verdict.error and f"{where}: {_escaped(verdict.error)}"
    if as_json:
        print(json.dumps({key: value for key, value in (("result", verdict.result), ("error", error)) if value}))
    elif error:
        print(error)
    elif verdict.result and verdict.kind == "unstated":
        print(f"{where}: {_in_words(verdict.result)}")


def _in_words(result: RecordedResult) -> str:
    winner, bets = result["winner"], (("envido", result.get("envido")), ("flor", result.get("flor")))
    hand = "nobody takes the hand" if winner is None else f"team {winner} takes the hand for {result['points']}"
    return hand + "".join(f", and team {bet['winner']} the {name} for {bet['points']}" for name, bet in bets if bet)


def _escaped(text: str) -> str:
    """Text from a file must not drive the terminal, and an invisible character that spoils a record must show."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


@contextmanager
def _opened(name: str, label: str) -> Iterator[Iterator[str]]:
    """Yields the text in pieces as they arrive, and moves a progress bar if standard error is a terminal."""
    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        DownloadColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # Rich moves what is printed to its own console, which is right only when both go to the terminal.
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty() or (name == "-" and sys.stdin.isatty()),
    )
    with cast(io.BufferedReader, sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file, progress:
        task = progress.add_task(label, total=os.fstat(file.fileno()).st_size or None)

        def read() -> bytes:
            # A program that feeds records through a pipe may be waiting for its answers.
            sys.stdout.flush()
            chunk = file.read1(_CHUNK)
            progress.advance(task, len(chunk))
            return chunk

        # A record needs only ASCII, so a byte that is replaced spoils at most its own record.
        text = codecs.iterdecode(iter(read, b""), json.detect_encoding(file.peek()), errors="replace")
        yield map(io.IncrementalNewlineDecoder(None, translate=True).decode, text)
