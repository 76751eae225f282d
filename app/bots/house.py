"""The house bots by name."""

from collections.abc import Callable
from random import Random

from app.bots.baselines import random_bot, steady
from app.bots.duck import duck
from app.protocol.server_frames import BotName, StateFrame
from app.rules.actions import Action

HouseBot = Callable[[StateFrame, Random], Action]
"""Chooses from the frame's `legal`, which is never empty. It draws any chance from the generator, and does not
change the frame."""

HOUSE_BOTS: dict[BotName, HouseBot] = {"duck": duck, "steady": steady, "random": random_bot}
