"""A full server under a steady load, for minutes."""

import asyncio
from functools import partial

from bench.load.drive import Schedule, open_tables
from bench.load.meter import Figures, Meter, latency_figures
from bench.load.servers import pato
from bench.scenarios.scenario import Case, Size

SAMPLES = 10
_LAG = "pato_event_loop_lag_seconds"


def endurance(size: Size) -> dict[str, Case]:
    """One full process at a steady rate: latency, the longest pause, and memory over time."""
    return {f"Pato, {size.store}": partial(_endure, size)}


async def _endure(size: Size) -> Figures:
    with pato(size.store) as target:
        load, empty, memory = target.load, target.memory(), {}
        tables = target.add_tables(size.tables)
        await open_tables(load, tables)
        await Schedule(load, tables, size.rate).run(size.warm_up)

        def sample(seconds: float) -> None:
            memory[f"memory at {seconds:g} s, KB a seat"] = (target.memory() - empty) / 1024 / (4 * len(tables))

        for step in range(SAMPLES):
            asyncio.get_running_loop().call_later(at := size.seconds * step / SAMPLES, sample, at)
        before = await load.nodes[0].metrics()
        schedule, meter = Schedule(load, tables, size.rate), Meter(target)
        with meter:
            await schedule.run(size.seconds)
        figures = meter.read(len(schedule.latencies))
        sample(size.seconds)
        after = await load.nodes[0].metrics()
        figures |= latency_figures(schedule.latencies, schedule.lateness)
        figures["generator late max, ms"] = 1e3 * max(schedule.lateness)
        figures["longest pause, ms"] = 1e3 * schedule.longest_pause
        for limit in (0.025, 0.1):
            figures[f"server's own timer over {limit * 1e3:g} ms late, times"] = _lags(after, limit) - _lags(
                before, limit
            )
        return figures | memory


def _lags(metrics: dict[str, float], limit: float) -> float:
    return metrics[f"{_LAG}_count"] - metrics[f'{_LAG}_bucket{{le="{limit}"}}']
