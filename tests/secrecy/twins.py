"""Twin deals: two that one viewer has no right to tell apart.

What a viewer may know is worked out here from the rules alone. Were it read from the views, a leak would count as
something known and pass.
"""

from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from app.rules.game import Game
from app.rules.state import Deal
from tests.rules.random_play import random_deal, random_move


@dataclass(frozen=True)
class Story:
    """A hand so far. Its moves name slots, so they can be made again with other cards."""

    game: Game
    score: tuple
    leader: int
    deal: Deal
    moves: tuple = ()
    over: bool = False

    def match(self):
        match = self.game.start(self.deal, self.leader, self.score)
        for move in self.moves:
            match = self.game.apply(match, *move)
        return match

    def until(self, moves):
        return self if moves >= len(self.moves) else replace(self, moves=self.moves[:moves], over=False)


def random_story(game, score, rng):
    """One whole hand."""
    story = Story(game, score, rng.randrange(game.players), random_deal(game, rng))
    match, moves = story.match(), []
    while match.hand:
        moves.append(random_move(game, match, rng))
        match = game.apply(match, *moves[-1])
    return replace(story, moves=tuple(moves), over=True)


def twin(story, viewer, rng, remembering=False):
    """The same story with other cards wherever `viewer` may not know them. A spectator is `None`.

    With `remembering`, cards that it was shown earlier in the hand stay as they are too.
    """
    game, known = story.game, knowledge(story, viewer, remembering)
    dealt = [card for cards in story.deal.hands for card in cards] + [story.deal.vira] * game.variant.has_vira
    deck = dealt + [card for card in game.variant.deck if card not in dealt]
    for place in range(3 * game.players):
        # A swap can change a count that was said, so each place gets a few tries.
        for other in rng.sample(range(len(deck)), 1 if divmod(place, 3) in known["cards"] else 4):
            trial = deck.copy()
            trial[place], trial[other] = trial[other], trial[place]
            changed = replace(story, deal=game.deal_from(trial))
            if other != place and knowledge(changed, viewer, remembering) == known:
                story, deck = changed, trial
                break
    return story


def knowledge(story, viewer, remembering=False):
    """Everything about the deal that `viewer` may know at this point."""
    game, hands = story.game, story.deal.hands
    at_final = [points == game.variant.final_at for points in story.score]
    seats = []
    if viewer is not None and (remembering or not story.over):
        if not (all(at_final) and game.rules.iron_hand == "blind"):
            seats.append(viewer)
        if at_final[viewer % 2] and not all(at_final) and (remembering or not story.moves):
            seats += range(viewer % 2, game.players, 2)
    played = [(seat, action["slot"]) for seat, action in story.moves if action["type"] == "play"]
    places = [*played, *((seat, slot) for seat in seats for slot in range(3))]
    known = {"vira": story.deal.vira, "cards": {(seat, slot): hands[seat][slot] for seat, slot in places}}
    if envido_accepted(story):
        known["said"], best = _showdown(story)
        if story.over:
            slots = dict.fromkeys([*(slot for seat, slot in played if seat == best), 0, 1, 2])
            known["proof"] = set(_counting_cards([hands[best][slot] for slot in slots]))
    return known


def envido_accepted(story):
    kinds = [action["type"] for _, action in story.moves]
    return any(kind.endswith("envido") and answer == "accept" for kind, answer in pairwise(kinds))


def _count(cards):
    pips = sum(int(card[:-1]) for card in cards if int(card[:-1]) < 10)
    return pips if len(cards) == 1 else 20 + pips


def _counting_cards(cards):
    pairs = [(first, second) for first, second in combinations(cards, 2) if first[-1] == second[-1]]
    return max([*pairs, *((card,) for card in cards)], key=_count)


def _showdown(story):
    """The counts that are said aloud, by seat, and the seat that says the last."""
    counts = [_count(_counting_cards(cards)) for cards in story.deal.hands]
    order = [(story.leader + offset) % len(counts) for offset in range(len(counts))]
    best, said = story.leader, {story.leader: counts[story.leader]}
    while (seat := next((seat for seat in order if seat not in said and (seat - best) % 2), None)) is not None:
        best = max(sorted([best, seat], key=order.index), key=counts.__getitem__)
        said[seat] = counts[seat] if best == seat else None
    return said, best
