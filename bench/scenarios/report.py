"""A scenario's runs, as JSON and as a table."""

import json
import os
import platform
from dataclasses import asdict
from math import exp, log, sqrt
from pathlib import Path
from statistics import fmean, median, stdev
from typing import Any

from bench.load.meter import Figures
from bench.load.servers import INSTALLED
from bench.scenarios.scenario import Scenario, Size

Report = dict[str, Any]
_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23)
"""The 97.5th percentile of Student's t, from one degree of freedom up."""


def summarise(name: str, size: Size, runs: dict[str, list[Figures]]) -> Report:
    def spread(values: list[float]) -> dict[str, Any]:
        return {"median": median(values), "low": min(values), "high": max(values), "runs": values}

    cases = {case: {key: spread([run[key] for run in each]) for key in each[0]} for case, each in runs.items()}
    machine = {"cores": os.cpu_count(), "architecture": platform.machine(), "python": platform.python_version()}
    machine["servers"] = INSTALLED or "the checkout"
    return {"scenario": name, "size": asdict(size), "machine": machine, "cases": cases}


def save(report: Report, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{report['scenario']}.json"
    path.write_text(json.dumps(report, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    return path


def table(report: Report, scenario: Scenario) -> str:
    """Markdown: a row for each figure, as the median and then the lowest and highest run."""
    cases = report["cases"]
    rows = [["", *cases]]
    for key in dict.fromkeys(key for figures in cases.values() for key in figures):
        rows.append([key, *(_cell(figures[key]) if key in figures else "" for figures in cases.values())])
        if key in scenario.ratios:
            baselines = {case: scenario.against.get(case, next(iter(cases))) for case in cases}
            ratios = [_ratio(cases[case][key]["runs"], cases[other][key]["runs"]) for case, other in baselines.items()]
            rows += [["  against", *baselines.values()], ["  ratio, and its 95% interval", *ratios]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.1f}"


def _ratio(runs: list[float], others: list[float]) -> str:
    """The geometric mean of the ratios within each run."""
    logs = [log(run / other) for run, other in zip(runs, others, strict=True)]
    mean, freedom = fmean(logs), len(logs) - 1
    if not freedom:
        return f"{exp(mean):.2f}"
    margin = _STUDENT[min(freedom, len(_STUDENT)) - 1] * stdev(logs) / sqrt(len(logs))
    return f"{exp(mean):.2f} ({exp(mean - margin):.2f}–{exp(mean + margin):.2f})"


def _cell(figure: dict[str, Any]) -> str:
    spread = f" ({number(figure['low'])}–{number(figure['high'])})" if len(figure["runs"]) > 1 else ""
    return number(figure["median"]) + spread
