"""A table of six that plays pica-pica, and a deal for it."""

from app.rules.actions import ACCEPT, CONCEDE, ENVIDO, PLAY
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from app.rules.state import Deal

SPANISH = ["argentino", "gaucho", "uruguayo"]
GAME = game_for("argentino", 6, HouseRules(pica_pica=True))
HANDS = ["1e 7e 4b", "1b 7o 4c", "3e 6o 5b", "6e 4o 5c", "2b 10c 11e", "3c 12b 4e"]
DEAL = Deal(tuple(tuple(cards.split()) for cards in HANDS))


def conceded(match, game=GAME, deal=DEAL):
    """The next hand, once whoever is to play has given this one up."""
    return game.deal(game.apply(match, match.hand.to_play, CONCEDE), deal)


def second_duel():
    """Seat 0 has proved an envido with the ace and the seven of swords, and seat 3 has played its six."""
    match = GAME.start(DEAL, 0, (5, 5))
    for move in [(0, ENVIDO["envido"]), (3, ACCEPT), (0, PLAY[0]), (3, PLAY[0])]:
        match = GAME.apply(match, *move)
    return conceded(match)
