"""Counts the Duck's dominated moves, by trying every card that it cannot see. It shares no logic with the vetoes.

Prints Markdown, and fails if it finds one.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from random import Random

from app.arena.match import play_match
from app.bots.duck.situation import Situation
from app.bots.house import HOUSE_BOTS, HouseBot
from app.protocol.frames.server import StateFrame
from app.rules.actions import ACCEPT, FOLD, Action
from app.rules.argentine.cards import Argentine
from app.rules.argentine.envido import from_mano
from app.rules.game import Game
from app.rules.rounds import FACE_DOWN, hand_winner, standing
from app.rules.state import Deal, Match
from app.rules.views import Play
from bench.duck.league import TABLES, game_named

MOST_HIDDEN = 3
"""A hand is played out over every deal of the hidden cards only when there are this few."""
KINDS = ("a higher card", "a worse card", "a wrong answer", "a smaller bet")
Hands = tuple[tuple[int, ...], ...]
Table = tuple[tuple[int, int], ...]
"""Each seat that has played in this round, and the strength that its card landed with."""
_STRENGTHS = {str(strength): strength for strength in range(32)}


def _standing(table: Table) -> tuple[int | None, int | None]:
    return standing([Play(seat=seat, card=str(strength)) for seat, strength in table], _STRENGTHS)


def _team(seat: int | None) -> int | None:
    return None if seat is None else seat % 2


@lru_cache(1_000_000)
def _result(
    hands: Hands, table: Table, seat: int, rounds: tuple[int | None, ...], ties: tuple[bool, int | None]
) -> int:
    """1 if team 0 takes the hand and -1 if team 1 does, when all see every card and play their best.

    `ties` is whether the seat that ties a round leads the next, and who takes a hand of three ties.
    """
    if len(table) == len(hands):
        taker, tier = _standing(table)
        rounds = (*rounds, _team(taker))
        winner = hand_winner(rounds)
        if winner is not None or len(rounds) == 3:
            winner = ties[1] if winner is None else winner
            return 0 if winner is None else 1 - 2 * winner
        seat, table = taker if taker is not None else tier if tier is not None and ties[0] else seat, ()
    results = [_result(*_after(hands, table, seat, card, card), rounds, ties) for card in set(hands[seat])]
    return min(results) if seat % 2 else max(results)


def _after(hands: Hands, table: Table, seat: int, card: int, lands: int) -> tuple[Hands, Table, int]:
    left = list(hands[seat])
    left.remove(card)
    return (*hands[:seat], tuple(left), *hands[seat + 1 :]), (*table, (seat, lands)), (seat + 1) % len(hands)


class Position:
    """What a seat can see when it is asked."""

    def __init__(self, state: StateFrame) -> None:
        self.now = now = Situation(state)
        hand = now.hand
        self.table: Table = tuple(zip([play["seat"] for play in hand["table"]], now.table, strict=True))
        self.rounds = tuple(hand["rounds"])
        self.sizes = [3 - len(self.rounds) - (seat in dict(self.table)) for seat in range(now.players)]
        self.known = {**now.partners, now.seat: now.held}
        hidden = sum(size for seat, size in enumerate(self.sizes) if seat not in self.known)
        self.can_be_played_out = bool(self.rounds) and hidden <= MOST_HIDDEN

    def results(self, play: tuple[int, int] | None = None) -> Iterator[int]:
        """For the seat's team, over every deal. `play` is the card that it plays, and the strength it lands with."""
        now, unseen = self.now, Counter(self.now.unseen)
        ties = (now.tier_leads, now.hand["leader"] % 2 if "envido" in now.hand else None)
        options = [sorted({*combinations(self.known.get(seat, now.unseen), n)}) for seat, n in enumerate(self.sizes)]
        for hands in product(*options):
            drawn = [card for seat, cards in enumerate(hands) if seat not in self.known for card in cards]
            if all(drawn.count(card) <= unseen[card] for card in drawn):
                start = _after(hands, self.table, now.seat, *play) if play else (hands, self.table, now.hand["to_play"])
                yield _result(*start, self.rounds, ties) * (1 - 2 * now.team)

    def round_takers(self, card: int) -> list[int | None]:
        """The team that takes the round, for each best card that either team may still add to it."""
        now, table = self.now, (*self.table, (self.now.seat, card))
        later = [(now.seat + place) % now.players for place in (1, 2)][: now.players - len(table)]
        replies = product(sorted({FACE_DOWN, *now.unseen}), repeat=len(later))
        return [_team(_standing((*table, *zip(later, cards, strict=True)))[0]) for cards in replies]

    def faults_of_card(self, card: int, is_hidden: bool) -> Iterator[str]:
        held = set(self.now.held)
        if not is_hidden and any(self.round_takers(lower) == self.round_takers(card) for lower in held if lower < card):
            yield "a higher card"
        # Before the deciding round, what a face-down card keeps from the other team may be worth what it costs.
        lands = FACE_DOWN if is_hidden and (self.rounds == (None,) or len(self.rounds) == 2) else card
        for other in held if self.can_be_played_out else ():
            if (other, other) != (card, lands) and self._is_better((other, other), (card, lands)):
                yield "a worse card"
                return

    def _is_better(self, play: tuple[int, int], than: tuple[int, int]) -> bool:
        gains = False
        for one, other in zip(self.results(play), self.results(than), strict=True):
            if one < other:
                return False
            gains |= one > other
        return gains

    def is_wrong_answer(self, action: Action) -> bool:
        if action == FOLD:
            return all(result > 0 for result in self.results())
        return self.now.hand["value"] < self.now.they_need and all(result < 0 for result in self.results())

    def has_best_count(self) -> bool:
        now, hand, variant = self.now, self.now.hand, self.now.variant
        assert isinstance(variant, Argentine)
        order, flor, vira = from_mano(hand["leader"], now.players), hand.get("flor"), hand["vira"]
        ours = now.state.get("flor_count" if flor else "envido_count") or 0
        played = {card: event["seat"] for event in hand["events"] if (card := event.get("card"))}
        unseen = sorted(set(variant.deck) - {vira, *played, *(held["card"] for held in now.state["cards"])})
        for rival in [seat for seat in (flor["sung"] if flor else order) if seat % 2 != now.team]:
            shown = tuple(card for card, seat in played.items() if seat == rival)
            for rest in combinations(unseen, 3 - len(shown)):
                theirs = variant.flor_count(shown + rest, vira) if now.game.flor else None
                if bool(theirs) == bool(flor):
                    theirs = theirs or variant.envido_count(shown + rest, vira)
                    if (theirs, -order.index(rival)) > (ours, -order.index(now.seat)):
                        return False
        return True


def _pays(game: Game, match: Match, seat: int, bet: Action) -> int:
    """The team's score once the bet has been accepted, on the real rules, up to the target."""
    match = game.apply(match, seat, bet)
    if bet not in (ACCEPT, FOLD):
        match = game.apply(match, game.waiting_for(match)[0], ACCEPT)
    return min(game.target, match.score[seat % 2])


def faults(game: Game, match: Match, state: StateFrame, action: Action) -> Iterator[str]:
    """The ways in which the action is dominated. `match` is read only for what a bet pays."""
    if len(state["legal"]) == 1 or any(held["card"] is None for held in state["cards"]):
        return
    position = Position(state)
    now, kinds = position.now, ("envido", "contraflor")
    bets = [each for each in state["legal"] if any(kind in each["type"] for kind in kinds)]
    bets += [ACCEPT, FOLD] if now.bet or now.flor else []
    if action in bets:
        if position.has_best_count():
            pays = [_pays(game, match, now.seat, bet) for bet in bets]
            yield from ["a smaller bet"] * (pays[bets.index(action)] < max(pays))
    elif action["type"] == "play" or action["type"] == "play_face_down":
        yield from position.faults_of_card(now.held[now.slots.index(action["slot"])], action["type"] != "play")
    elif action in (ACCEPT, FOLD) and position.can_be_played_out and position.is_wrong_answer(action):
        yield "a wrong answer"


def count_faults(game: Game, bot: HouseBot, matches: int) -> Counter[str]:
    """In matches of the bot against itself. `moves` counts all that it made."""
    found, asked = Counter[str](), list[StateFrame]()

    def seat(state: StateFrame, rng: Random) -> Action:
        asked.append(state)
        return bot(state, rng)

    def step(deal: Deal, before: Match, number: int, action: Action, after: Match) -> None:
        found.update(["moves", *faults(game, before, asked.pop(), action)])

    for number in range(matches):
        play_match(game, [seat] * game.players, f"soundness {number}", step)
    return found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, help="such as paulista-4; all of them by default")
    parser.add_argument("--bot", choices=HOUSE_BOTS, default="duck")
    parser.add_argument("--matches", type=int, default=100)
    arguments, total = parser.parse_args(), 0
    print(f"| table | moves | {' | '.join(KINDS)} |\n|{'---|' * (len(KINDS) + 2)}")
    for table in arguments.tables:
        found = count_faults(game_named(table), HOUSE_BOTS[arguments.bot], arguments.matches)
        print(f"| {table} | {found['moves']:,} | {' | '.join(str(found[kind]) for kind in KINDS)} |", flush=True)
        total += sum(found[kind] for kind in KINDS)
    sys.exit(total > 0)


if __name__ == "__main__":
    main()
