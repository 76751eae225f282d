"""`make bench-env`: steps a second of CPU time, with every observation read and a random legal action taken."""

import argparse
import time
from random import Random
from statistics import median
from typing import Any

import pettingzoo

import pato
from app.rules.catalog import VARIANTS

POKER = "texas_holdem_v4"


def steps_a_second(env: Any, seconds: float, rng: Random) -> float:
    """Resets are timed too. The empty steps that retire an agent are not counted."""
    steps, start = 0, time.process_time()
    while time.process_time() - start < seconds:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
                steps += 1
    return steps / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1, help="for each environment in each round")
    options = parser.parse_args()
    envs = {POKER: pettingzoo.make("aec", "classic/texas_holdem-v4")}
    envs |= {f"{name}, 4 seats": pato.env(name) for name in VARIANTS}
    envs |= {"uruguayo, 6 seats": pato.env("uruguayo", 6), "paulista, one hand": pato.env(episode="hand")}
    for env in envs.values():
        env.reset(seed=0)
    rng, rates = Random(0), {name: list[float]() for name in envs}
    for _ in range(options.rounds):
        for name, env in envs.items():
            rates[name].append(steps_a_second(env, options.seconds, rng))
    for name, found in rates.items():
        print(f"{name:24}{median(found):8,.0f} steps/s{median(found) / median(rates[POKER]):6.1f}×")


if __name__ == "__main__":
    main()
