"""Every colour. A colour has one meaning on every page. Scenes use the light value, and the browser swaps themes."""

from functools import lru_cache

THEME_COLOURS = {  # name: (light, dark)
    "paper": ("255,255,255", "14,19,30"),
    "card": ("246,248,251", "24,31,46"),
    "grid": ("229,233,240", "37,46,64"),
    "rule": ("160,170,188", "96,110,136"),
    "ink": ("26,34,54", "232,237,247"),
    "muted": ("84,96,120", "164,176,198"),
    "total": ("78,88,112", "178,188,208"),
    "explained": ("10,98,201", "96,176,255"),
    "residual": ("190,74,6", "255,160,84"),
    "yours": ("180,30,122", "255,130,200"),
    "truth": ("6,118,88", "72,208,160"),
    "positive": ("56,68,180", "140,156,255"),
    "negative": ("204,36,36", "255,122,112"),
    "group1": ("0,128,128", "64,204,196"),
    "group2": ("134,66,196", "196,150,255"),
    "group3": ("150,108,0", "232,200,72"),
    "group4": ("196,40,72", "255,124,140"),
    "group5": ("64,120,20", "150,212,100"),
    "group6": ("110,76,56", "206,168,140"),
    "group7": ("44,58,150", "150,164,255"),
    "group8": ("100,100,100", "190,190,190"),
}


def get_colour(name: str) -> str:
    """Return the CSS colour of `name` in the light theme."""
    return f"rgb({THEME_COLOURS[name][0]})"


PAPER, CARD, GRID, RULE, INK, MUTED = map(get_colour, ("paper", "card", "grid", "rule", "ink", "muted"))
TOTAL, EXPLAINED, RESIDUAL = map(get_colour, ("total", "explained", "residual"))
YOURS = get_colour("yours")  # what the user moves or selects
TRUTH = get_colour("truth")  # the population
POSITIVE, NEGATIVE = map(get_colour, ("positive", "negative"))  # signed areas
GROUP_COLOURS = tuple(get_colour(f"group{i}") for i in range(1, 9))
GROUP_SYMBOLS = ("circle", "square", "triangle-up", "diamond") * 2  # so that colour is never the only cue


@lru_cache(maxsize=256)
def apply_opacity(colour: str, opacity: float) -> str:
    """Return the rgb() `colour` as rgba() with `opacity`."""
    return f"rgba({colour[4:-1]},{opacity:.3g})"
