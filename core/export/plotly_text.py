"""Converts a Text item to the subset of HTML that Plotly draws. Formulas are set on one line."""

import html
import re
from collections.abc import Mapping

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement

from ..framework.axes import escape_plotly_text
from ..framework.palette import MUTED, THEME_COLOURS, YOURS, get_colour
from ..framework.text import Text
from .masks import ItemMask, format_slots

_BLOCK_TAGS = {"p", "h3", "div", "tr", "li"}
_SPACED_OPERATORS = set("=+−×≈<>≤≥±")
_SINGLE_TOKEN = re.compile(r"[^\s]+")
_TAG = re.compile(r"<[^>]+>")


def apply_colour(markup: str, colour: str) -> str:
    return f'<span style="color:{colour}">{markup}</span>'


def convert_to_lines(text: Text, item_name: str, mask: ItemMask) -> list[str]:
    """Return the non-empty lines of `text` as Plotly markup."""
    markup = _convert_node(BeautifulSoup(text.html, "html.parser"), format_slots(text, item_name, mask))
    return [line.strip() for line in markup.split("\n") if _TAG.sub("", line).strip()]


def _convert_text(text: str) -> str:
    """Escape `text`, and collapse its white space as a browser does."""
    return escape_plotly_text(re.sub(r"\s+", " ", text))


def _convert_node(node: PageElement, slots: Mapping[str, str]) -> str:
    if not isinstance(node, Tag):
        return _convert_text(str(node))
    slot, classes = node.get("data-slot"), node.get_attribute_list("class")
    parts = [_convert_text(slots[str(slot)])] if slot else [_convert_node(child, slots) for child in node.children]
    markup = ("    " if "headline" in classes else "").join(parts)
    if "badge" in classes:
        return markup and apply_colour(f"<b>{markup} data.</b>", YOURS)
    if "rounded" in classes:
        return markup and apply_colour(f" ({markup})", MUTED)
    match node.name:
        case "mfrac":
            markup = " / ".join(part if _SINGLE_TOKEN.fullmatch(_TAG.sub("", part)) else f"({part})" for part in parts)
        case "msqrt":
            markup = f"√({markup})"
        case "msup" | "msub" | "munder":
            tag = "sup" if node.name == "msup" else "sub"
            markup = f"{parts[0]}<{tag}>{parts[1]}</{tag}>"
        case "msubsup" | "munderover":
            markup = f"{parts[0]}<sub>{parts[1]}</sub><sup>{parts[2]}</sup>"
        case "mover":
            markup = parts[0] + {"‾": "\u0304", "ˆ": "\u0302"}.get(parts[1], "")
        case "mo" if html.unescape(markup) in _SPACED_OPERATORS:
            markup = f" {markup} "
        case "mtable":
            markup = "; ".join(part.strip() for part in parts)
        case "mspace" | "mtd" | "small":
            markup += " "
        case "td" | "th":
            markup += "   "
        case "br":
            markup = "\n"
        case "b" | "h3" | "i" if markup:
            tag = "i" if node.name == "i" else "b"
            markup = f"<{tag}>{markup}</{tag}>"
    colour_name = next((name for name in classes if name in THEME_COLOURS), None)
    if markup and colour_name and "\n" not in markup:
        markup = apply_colour(markup, get_colour(colour_name))
    return f"\n{markup}\n" if node.name in _BLOCK_TAGS or node.get("display") == "block" else markup


def wrap_line(line: str, max_length: int) -> list[str]:
    """Break `line` at spaces into rows of `max_length` visible characters. Plotly keeps a tag open across rows."""
    rows = [""]
    for word in re.findall(r"(?:<[^>]*>|\S)+\s*", line):
        if rows[-1] and count_visible_characters(rows[-1] + word.rstrip()) > max_length:
            rows.append("")
        rows[-1] += word
    return rows


def count_visible_characters(markup: str) -> int:
    return len(html.unescape(_TAG.sub("", markup)))
