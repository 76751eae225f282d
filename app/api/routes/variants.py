"""The route that describes the variants."""

from itertools import groupby

from fastapi import APIRouter

from ...protocol.house_rules import rules_view
from ...protocol.replies import VariantList, VariantView
from ...rules.catalog import VARIANTS, game_for
from ...rules.variant import Variant

router = APIRouter(tags=["variants"])


@router.get("/v1/variants")
async def list_variants() -> VariantList:
    """Each variant's seat counts, deck, card order, ladder, target and options."""
    return {"variants": [_describe(variant) for variant in VARIANTS.values()]}


def _describe(variant: Variant) -> VariantView:
    strength = variant.strengths(None).__getitem__
    return {
        "name": variant.name,
        "players": [*variant.seats],
        "deck": [*variant.deck],
        "order": [[*cards] for _, cards in groupby(sorted(variant.deck, key=strength), strength)],
        "has_vira": variant.has_vira,
        "manilhas": [*variant.manilhas(None)],
        "ladder": [*variant.ladder],
        "target": variant.targets[0],
        "final_at": variant.final_at,
        "defaults": rules_view(game_for(variant.name)),
        "options": {
            "tie_lead": ["same", "tier"],
            "iron_hand": [] if variant.final_at is None else ["blind", "open"],
            "concede": [variant.concede, not variant.concede],
            "target": [*variant.targets],
        },
    }
