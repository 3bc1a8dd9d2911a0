"""The benchmark table, and interleaved timing of alternatives."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    label: str
    measured: str
    target: str = ""
    is_met: bool | None = None  # None for a figure without a target


def measure_best_times(*functions, repeats=7):
    """Return the shortest time of each of `functions`, in seconds. They are interleaved, so noise affects all."""
    best_times = [float("inf")] * len(functions)
    for _ in range(repeats):
        for index, function in enumerate(functions):
            start = time.perf_counter()
            function()
            best_times[index] = min(best_times[index], time.perf_counter() - start)
    return best_times


def print_table(rows):
    """Print `rows` as a Markdown table, as they arrive. Return whether every target is met."""
    print("| What | Measured | Target | |\n|---|---|---|---|")
    are_all_met = True
    for row in rows:
        status = "" if row.is_met is None else "met" if row.is_met else "**missed**"
        print(f"| {row.label} | {row.measured} | {row.target} | {status} |", flush=True)
        are_all_met &= row.is_met is None or bool(row.is_met)
    return are_all_met
