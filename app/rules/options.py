"""The house rules: what tables differ on."""

from typing import Literal

from msgspec import Struct

VariantName = str
"""A key of `catalog.VARIANTS`."""
TieLead = Literal["same", "tier"]
IronHand = Literal["blind", "open"]


class HouseRules(Struct, frozen=True):
    """A table's options. `None` stands for the variant's own default."""

    tie_lead: TieLead = "same"
    iron_hand: IronHand = "blind"
    concede: bool | None = None
    target: int | None = None
