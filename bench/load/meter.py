"""What a stretch of load costs. A figure's name is its heading in the report."""

from collections.abc import Sequence
from time import perf_counter, process_time

import psutil

from bench.load.servers import Target, cpu_of

Figures = dict[str, float]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


class Meter:
    """Adds up what is spent inside each `with meter:`."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._spent = [0.0 for _ in self._clocks()]

    def __enter__(self) -> None:
        self._began = self._clocks()

    def __exit__(self, *_: object) -> None:
        for number, (now, then) in enumerate(zip(self._clocks(), self._began, strict=True)):
            self._spent[number] += now - then

    def read(self, actions: int) -> Figures:
        wall, server, generator, redis, machine = self._spent
        figures = {
            "server CPU, µs an action": 1e6 * server / actions,
            "actions a second": actions / wall,
            "server, % of a core": 100 * server / wall,
            "generator, % of a core": 100 * generator / wall,
            "other programs, % of a core": 100 * max(0, machine - server - generator - redis) / wall,
        }
        if self._target.redis:
            figures["Redis CPU, µs an action"] = 1e6 * redis / actions
        return figures

    def _clocks(self) -> tuple[float, ...]:
        redis, machine = self._target.redis, psutil.cpu_times()
        busy = sum(machine) - machine.idle - getattr(machine, "iowait", 0)
        return perf_counter(), self._target.cpu(), process_time(), cpu_of(redis.pid) if redis else 0, busy


def latency_figures(latencies: Sequence[float], lateness: Sequence[float]) -> Figures:
    return {
        "latency p50, ms": 1e3 * percentile(latencies, 0.5),
        "latency p99, ms": 1e3 * percentile(latencies, 0.99),
        "latency max, ms": 1e3 * max(latencies),
        "generator late p99, ms": 1e3 * percentile(lateness, 0.99),
    }
