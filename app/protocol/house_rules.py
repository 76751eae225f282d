"""How a table's house rules are shown."""

from ..rules.game import Game
from .server_frames import RulesView


def rules_view(game: Game) -> RulesView:
    rules = game.rules
    return {
        "tie_lead": rules.tie_lead,
        "iron_hand": rules.iron_hand,
        "concede": bool(rules.concede),
        "target": game.target,
    }
