"""The reader and the download beside pandas, on small and large files."""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from core import read_table
from core.data.download import to_csv
from tests.benchmarks.report import Row, measure_best_times

REPEATS = {100: 50, 10_000: 20, 100_000: 15, 1_000_000: 5}  # by row count
MIN_ROWS_FOR_RATIO = 100_000
MAX_CLEAN_RATIO, MAX_UNTIDY_RATIO = 2, 8
INSTANT_SECONDS = 0.1
PEAK_SCRIPT = """
import re, sys
from core import read_table
def get_peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
read_table(b"x,y\\n1,2\\n")
before = get_peak()
read_table(sys.argv[1])
print((get_peak() - before) * 1024)
"""


def create_table(size):
    rng = np.random.default_rng(size)
    return pd.DataFrame(
        {
            "group": rng.choice(["north", "south", "east"], size),
            "day": (np.datetime64("2000-01-01") + rng.integers(0, 9000, size)).astype(str),
            "count": rng.integers(0, 5000, size),
            "price": rng.normal(2000, 3000, size).round(2),
            "share": rng.uniform(0, 100, size).round(4),
        }
    )


def generate_clean_files(table):
    """Yield (description, table, keyword arguments for `to_csv`)."""
    rng = np.random.default_rng(len(table) + 1)
    numbers = table[["price", "share"]]
    with_gaps = table.assign(share=table["share"].mask(rng.random(len(table)) < 0.1))
    yield "five mixed columns", table, {}
    yield "two columns of decimals", numbers, {}
    yield "three decimal places", numbers.round(3), {"float_format": "%.3f"}
    yield "whole numbers", table[["count", "price"]].round().astype(int), {}
    yield "CRLF", numbers, {"lineterminator": "\r\n"}
    yield "quoted text", table, {"quoting": csv.QUOTE_NONNUMERIC}
    yield "blank cells", with_gaps, {}
    yield "NA cells", with_gaps, {"na_rep": "NA"}
    yield "a category named Average", table.assign(group=rng.choice(["Good", "Average", "Poor"], len(table))), {}
    times = pd.to_datetime(np.arange(len(table)), unit="s").strftime("%H:%M:%S")
    yield "a time of day", table.assign(time=times), {}
    yield "rows with no number", table[["group", "price"]].assign(price=with_gaps["share"]), {}
    yield "a name for each row", numbers.assign(name=[f"Plot {i}" for i in range(len(table))]), {}
    yield "accents", table.assign(group=rng.choice(["Zürich", "São Paulo", "Malmö"], len(table))), {}


def generate_untidy_files(table):
    """Yield (description, bytes). Each holds the same rows as `table`."""
    clean = table.to_csv(index=False)
    day = table["day"].str
    formatted = table.assign(
        day=day[8:] + "/" + day[5:7] + "/" + day[:4],
        price=[f"(${-p:,.2f})" if p < 0 else f"${p:,.2f}" for p in table["price"]],
        share=table["share"].astype(str) + "%",
    ).to_csv(index=False)
    totals = f"Total,,{table['count'].sum()},{table['price'].sum():.2f},\n"
    counts = table["count"].astype(str)
    yield "semicolons, decimal commas, CRLF", clean.translate({44: ";", 46: ",", 10: "\r\n"}).encode()
    yield "UTF-16 with tabs", clean.replace(",", "\t").encode("utf-16")
    yield "space-aligned", clean.replace(",", "   ").encode()
    yield "space-aligned, with a title", ("Sales by region\n" + clean.replace(",", "   ")).encode()
    yield "title and footnote", f"Sales by region\n\n{clean}\nSource: a survey\n".encode()
    yield "a row of totals", (clean + totals).encode()
    yield "an empty row after each row", clean.replace("\n", "\n\n").encode()
    for description, is_replaced, text in (
        ("one error cell near the end", table.index == len(table) - 10, "#DIV/0!"),
        ("a word in every fifth row", table.index % 5 == 4, "absent"),
    ):
        yield description, table.assign(count=counts.mask(is_replaced, text)).to_csv(index=False).encode()
    short_rows = table.assign(share=table["share"].mask(table.index % 10 == 9)).to_csv(index=False)
    yield "every tenth row ends early", short_rows.replace(",\n", "\n").encode()
    yield "currency, percent, dates, title and totals", f"Sales by region\n{formatted}{totals}".encode()
    yield "currency, percent, day-first dates", formatted.encode()


def compare_with_pandas(description, table, data, clean, max_ratio):
    np.testing.assert_array_equal(read_table(data)["price"], table["price"])
    actual, baseline = measure_best_times(
        lambda: read_table(data), lambda: pd.read_csv(io.BytesIO(clean)), repeats=REPEATS[len(table)]
    )
    name, measured = (
        f"Read {len(table):,} rows: {description}",
        f"{actual * 1e3:.1f} ms, {actual / baseline:.2f}× pandas",
    )
    if len(table) < MIN_ROWS_FOR_RATIO:
        return Row(name, measured, f"≤ {INSTANT_SECONDS * 1e3:.0f} ms", actual <= INSTANT_SECONDS)
    return Row(name, measured, f"≤ {max_ratio}×", actual <= max_ratio * baseline)


def measure_peak_memory(data):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "table.csv"
        path.write_bytes(data)
        return int(subprocess.check_output([sys.executable, "-c", PEAK_SCRIPT, path], cwd=Path(__file__).parents[2]))


def run_benchmarks():
    for size in REPEATS:
        table = create_table(size)
        for description, subset, arguments in generate_clean_files(table):
            data = subset.to_csv(index=False, **arguments).encode()
            yield compare_with_pandas(f"clean, {description}", subset, data, data, MAX_CLEAN_RATIO)
        clean = table.to_csv(index=False).encode()
        for description, data in generate_untidy_files(table):
            yield compare_with_pandas(description, table, data, clean, MAX_UNTIDY_RATIO)

    # `clean` and `data` are now the largest files. With linear growth, they cost 4 times as much as a quarter of them.
    for description, full in ("clean", clean), ("untidy", data):
        quarter = full[: full.index(b"\n", len(full) // 4) + 1]
        large, small = measure_best_times(lambda d=full: read_table(d), lambda d=quarter: read_table(d), repeats=3)
        yield Row(f"Time for 4 times the rows: {description}", f"{large / small:.1f}×", "≤ 6×", large <= 6 * small)
        if sys.platform == "linux":
            large, small = measure_peak_memory(full), measure_peak_memory(quarter)
            measured = f"{large / small:.1f}× ({large / 1e6:.0f} MB for a {len(full) / 1e6:.0f} MB file)"
            yield Row(f"Memory for 4 times the rows: {description}", measured, "≤ 6×", large <= 6 * small)

    typed = read_table(clean)
    actual, baseline = measure_best_times(lambda: to_csv(typed), lambda: typed.to_csv(index=False), repeats=1)
    yield Row(f"Download {len(typed):,} rows", f"{actual * 1e3:.0f} ms, {actual / baseline:.2f}× pandas")
