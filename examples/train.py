"""Trains a linear policy against `random` with REINFORCE, in NumPy alone. It needs Pato's rl extra.

python examples/train.py
pato arena examples/train.py:Trained random
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import pato

Array = NDArray[Any]
WEIGHTS = "policy.npy"
BATCHES, HANDS, STEP = 32, 100, 1.0
rng = np.random.default_rng(0)


def odds(weights: Array, seen: dict[str, Array]) -> Array:
    scores = np.where(seen["action_mask"], weights @ seen["observation"], -np.inf)
    powers: Array = np.exp(scores - scores.max())
    return powers / float(powers.sum())


def train(batches: int) -> Array:
    """Team 0 learns, one hand an episode, from every score that a match can reach."""
    env = pato.env("paulista", episode="hand")
    env.reset(seed=0)
    weights = np.zeros((len(pato.ACTIONS), len(env.observe("seat_0")["observation"])))
    for batch in range(1, batches + 1):
        rewards, slopes = zip(*(play_hand(env, weights) for _ in range(HANDS)), strict=True)
        advantages = (np.array(rewards) - np.mean(rewards)) / (np.std(rewards) + 1e-9)
        weights += STEP * np.tensordot(advantages, slopes, 1) / HANDS
        if batch in (1, 2, 4, 8, 16, batches):
            print(f"{batch * HANDS:6,} hands: wins {win_rate(weights):.0%} of 200 matches", flush=True)
    return weights


def play_hand(env: Any, weights: Array) -> tuple[float, Array]:
    """Team 0's reward, and the change of weights that would make its moves likelier."""
    env.reset(options={"score": rng.integers(12, size=2).tolist()})
    slope = np.zeros_like(weights)
    while not env.terminations["seat_0"]:
        seen = env.observe(env.agent_selection)
        learns = env.agent_selection in ("seat_0", "seat_2")
        chances = odds(weights, seen) if learns else seen["action_mask"] / seen["action_mask"].sum()
        action = rng.choice(len(chances), p=chances)
        if learns:
            slope += np.outer((np.arange(len(chances)) == action) - chances, seen["observation"])
        env.step(action)
    return env.rewards["seat_0"], slope


def win_rate(weights: Array) -> float:
    """Over whole matches, playing the likeliest action."""

    def best(seen: dict[str, Array]) -> int:
        return int(odds(weights, seen).argmax())

    env, wins = pato.gym_env("paulista", opponents="random", partners=pato.policy_bot(best)), 0
    for seed in range(200):
        (seen, _), over = env.reset(seed=seed), False
        while not over:
            seen, reward, over, _, _ = env.step(best(seen))
        wins += reward > 0
    return wins / 200


class Trained:
    """The saved policy as a bot."""

    def __init__(self) -> None:
        weights = np.load(WEIGHTS)
        self.choose = pato.policy_bot(lambda seen: odds(weights, seen).argmax())

    def __call__(self, state: pato.State) -> pato.Action:
        return self.choose(state)


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else BATCHES))
    print(f"Saved {WEIGHTS}")
