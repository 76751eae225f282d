"""A scenario's runs, as JSON and as a table."""

import json
import os
import platform
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import Any

from bench.load.meter import Figures
from bench.scenarios.scenario import Size

Report = dict[str, Any]


def summarise(name: str, size: Size, runs: dict[str, list[Figures]]) -> Report:
    def spread(values: list[float]) -> dict[str, Any]:
        return {"median": median(values), "low": min(values), "high": max(values), "runs": values}

    cases = {case: {key: spread([run[key] for run in each]) for key in each[0]} for case, each in runs.items()}
    machine = {"cores": os.cpu_count(), "architecture": platform.machine(), "python": platform.python_version()}
    return {"scenario": name, "size": asdict(size), "machine": machine, "cases": cases}


def save(report: Report, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{report['scenario']}.json"
    path.write_text(json.dumps(report, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    return path


def table(report: Report, ratios: tuple[str, ...]) -> str:
    """Markdown: a row for each figure, as the median and then the lowest and highest run."""
    cases = report["cases"]
    rows = [["", *cases]]
    for key in dict.fromkeys(key for figures in cases.values() for key in figures):
        rows.append([key, *(_cell(figures[key]) if key in figures else "" for figures in cases.values())])
        if key in ratios:
            runs = [figures[key]["runs"] for figures in cases.values()]
            rows.append(["  against the first, run by run", *(_ratio(each, runs[0]) for each in runs)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.1f}"


def _ratio(runs: list[float], firsts: list[float]) -> str:
    ratios = [run / first for run, first in zip(runs, firsts, strict=True)]
    return f"× {median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"


def _cell(figure: dict[str, Any]) -> str:
    spread = f" ({number(figure['low'])}–{number(figure['high'])})" if len(figure["runs"]) > 1 else ""
    return number(figure["median"]) + spread
