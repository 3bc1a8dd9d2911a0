"""Sentences, formulas and tables with live numbers.

A template is the lesson's own HTML, with LaTeX between $ or $$ and a slot wherever @name stands. It is typeset once;
a drag only refills the slots. Slots are filled as plain text, so user text goes in slots and never in a template.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from latex2mathml.converter import convert
from msgspec import Struct

from .phrases import Cell, Content, create_cell

ROUNDED_MARK = '<small class="rounded">@rounded</small>'
"""Append to a template that shows a sum, and fill its slot with `FormattedSum.mark`. It takes no room in the flow."""

_SLOT = re.compile(r"@([A-Za-z](?:\w*[A-Za-z0-9])?)")
_MATH = re.compile(r"(\$\$?)(.+?)\1", re.DOTALL)


class Text(Struct, tag="text", tag_field="kind"):
    html: str
    slots: dict[str, Cell]  # a Readout becomes an element with data-readout=<slot name> and data-value


def create_text(template: str, /, **slots: Content) -> Text:
    """Return `template` typeset, with `slots` by name. The names of Readout slots must be unique on a page."""
    return Text(typeset_template(template), {name: create_cell(content) for name, content in slots.items()})


def create_texts(templates: Mapping[str, str], /, **slots: Content) -> dict[str, Text]:
    """Return a Text for each item name in `templates`, with those of `slots` that its template uses."""
    return {
        item_name: create_text(template, **{name: slots[name] for name in _SLOT.findall(template)})
        for item_name, template in templates.items()
    }


@lru_cache(maxsize=2048)
def typeset_template(template: str) -> str:
    """Return `template` as HTML with MathML, and an empty element with `data-slot` for each slot."""
    pieces = _MATH.split(template)  # prose, delimiter, formula, prose, ...
    pieces[::3] = [_SLOT.sub(r'<span data-slot="\1"></span>', prose) for prose in pieces[::3]]
    pieces[2::3] = [_typeset_formula(*pair) for pair in zip(pieces[1::3], pieces[2::3], strict=True)]
    del pieces[1::3]
    return "".join(pieces)


def _typeset_formula(delimiter: str, latex: str) -> str:
    mathml = convert(_SLOT.sub(r"{\\text{@\1}}", latex), display="block" if delimiter == "$$" else "inline")
    mathml = mathml.replace('stretchy="true">&#x000AF;', 'stretchy="false">&#x0203E;')  # one bar width for x̄ and ȳ
    mathml = mathml.replace("<mover>", '<mover accent="true">').replace("&#x0005E;", "&#x002C6;")
    mathml = mathml.replace("<mi>&#x02032;", '<mi class="prime">&#x02032;')
    return re.sub(r"<mtext>@(\w+)</mtext>", r'<mn data-slot="\1"></mn>', mathml)


def create_table_text(
    name: str,
    header: Sequence[str],
    rows: Sequence[Sequence[Content]],
    footer_count: int = 0,
    rounded_mark: str | None = None,
) -> Text:
    """Return a table whose `header` cells are templates. The cell in row i and column j is the slot name_i_j.

    The last `footer_count` rows form the footer. A table that shows sums passes `FormattedSum.mark` as `rounded_mark`.
    """
    html = _typeset_table(name, tuple(header), len(rows), footer_count)
    slots = {f"{name}_{i}_{j}": create_cell(content) for i, row in enumerate(rows) for j, content in enumerate(row)}
    if rounded_mark is None:
        return Text(html, slots)
    return Text(html + typeset_template(ROUNDED_MARK), slots | {"rounded": rounded_mark})


@lru_cache(maxsize=256)
def _typeset_table(name: str, header: tuple[str, ...], row_count: int, footer_count: int) -> str:
    head = "".join(f'<th scope="col">{typeset_template(cell)}</th>' if cell else "<td></td>" for cell in header)
    rows = [
        "<tr>" + "".join(f'<td data-slot="{name}_{i}_{j}"></td>' for j in range(len(header))) + "</tr>"
        for i in range(row_count)
    ]
    body, foot = "".join(rows[: row_count - footer_count]), "".join(rows[row_count - footer_count :])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody><tfoot>{foot}</tfoot></table>"
