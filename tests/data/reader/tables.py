"""Creates tables and files for the reader's tests."""

import datetime
import io

import pandas as pd
import xlwt

NAMES = ("Ana", "Ben", "Cy", "Di Lu", "Ed", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee", "Mo", "Ned", "Oz", "Pia")
COLUMN_NAMES = ("age", "height (cm)", "x", "y", "score", "n", "total", "hours", "mass", "Q1", "cost", "points", "rank")
NUMBER_GENERATORS = (
    lambda rng, z: str(rng.randint(0, 1)),
    lambda rng, z: str(rng.randint(1, 5)),
    lambda rng, z: str(min(max(round(6 + 2 * z), 0), 10)),
    lambda rng, z: str(min(round(70 + 12 * z), 100)),
    lambda rng, z: str(round(168 + 9 * z)),
    lambda rng, z: str(10 * rng.randint(1, 9)),
    lambda rng, z: str(rng.randint(1990, 2024)),
    lambda rng, z: f"{20 + 5 * z:.1f}",
    lambda rng, z: f"{z:.2f}",
    lambda rng, z: f"{1000 * 2.7**z:.0f}",
    lambda rng, z: f"{rng.uniform(-50, 500):.2f}",
)


def create_clean_table(rng):
    """Return a header and rows of text cells, with correlated columns and no row that is not an observation."""
    row_count = rng.choice([4, 5, 6, 8, 12, 16, 30, 70])
    generators = rng.choices(NUMBER_GENERATORS, k=rng.randint(2, 5))
    latent = [rng.gauss(0, 1) for _ in range(row_count)]
    if rng.random() < 0.3:
        latent.sort(reverse=rng.random() < 0.5)
    columns = [[generate(rng, 0.85 * z + rng.gauss(0, 0.5)) for z in latent] for generate in generators]
    for column in columns[1:]:
        if rng.random() < 0.2:
            column[rng.randrange(row_count)] = rng.choice(["", "NA"])
    keys = (
        [f"{NAMES[i % len(NAMES)]}{'s' * (i // len(NAMES))}" for i in range(row_count)],
        [rng.choice(["north", "south", "east"]) for _ in range(row_count)],
        [str(i + 1) for i in range(row_count)],
        [str(datetime.date(2024, 1, 1) + datetime.timedelta(7 * i)) for i in range(row_count)],
    )
    columns = rng.sample(keys, rng.choice([0, 1, 1, 1, 2])) + columns
    return rng.sample(COLUMN_NAMES, len(columns)), [list(row) for row in zip(*columns, strict=True)]


def format_table(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows).encode()


def create_workbook(file_format, sheets):
    buffer = io.BytesIO()
    if file_format == "xls":
        book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell, *[as_date] * isinstance(cell, datetime.date))
        book.save(buffer)
    else:
        with pd.ExcelWriter(buffer, engine={"xlsx": "openpyxl", "ods": "odf"}[file_format]) as writer:
            for name, rows in sheets.items():
                pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
    return buffer.getvalue()
