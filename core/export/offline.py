"""One HTML file that opens offline, with a slider over precomputed slides."""

import contextlib
import html
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import msgspec
import numpy as np

from ..errors import InputError
from ..framework.controls import Slider
from ..framework.palette import THEME_COLOURS
from ..framework.scene import Context
from .plotly_json import encode_slide_sequence
from .slides import create_slides, find_sliders
from .snapshot import SectionSnapshot

SLIDE_COUNT = 21
_PAGE_TEMPLATE = Template((Path(__file__).parent / "offline.html").read_text("utf-8"))


def create_offline_page(
    context: Context[Any],
    snapshot: SectionSnapshot,
    is_dark: bool,
    slider_action: str,
    read_asset: Callable[[str], bytes],
) -> bytes:
    """Return the page for the section of `snapshot`, with its slider for `slider_action`, or else its first slider."""
    sliders = [slider for _, slider in find_sliders(context.render([snapshot.section])) if not slider.is_disabled]
    slider = next((slider for slider in sliders if slider.action == slider_action), sliders[0] if sliders else None)
    contexts = _sweep_slider(context, slider) if slider else [context]
    current_index = contexts.index(context)
    slides = encode_slide_sequence(create_slides(contexts, snapshot, current_index)).decode()
    return _PAGE_TEMPLATE.substitute(
        title=html.escape(snapshot.get_title(context.scene)),
        colour_scheme="dark" if is_dark else "light",
        colours=msgspec.json.encode(THEME_COLOURS).decode(),
        slider_label=html.escape(slider.label if slider else ""),
        slider_attributes="" if slider else "hidden",
        last_index=len(contexts) - 1,
        current_index=current_index,
        slides=slides.replace("</", "<\\/").replace("<!", "<\\u0021"),  # neither may occur inside a script element
        dark_colours_module=read_asset("rendering/dark_colours.js").decode(),
        plotly=read_asset("plotly.js").decode(),
    ).encode()


def _sweep_slider(context: Context[Any], slider: Slider) -> list[Context[Any]]:
    """Return contexts from one end of `slider` to the other, including `context`. Rejected values are skipped."""
    minimum, maximum, step = slider.minimum, slider.maximum, slider.step
    ends = minimum, maximum
    positions = np.geomspace(*ends, SLIDE_COUNT) if slider.is_logarithmic else np.linspace(*ends, SLIDE_COUNT)
    values = {float(f"{minimum + round((position - minimum) / step) * step:.12g}") for position in positions}
    contexts = {slider.value: context}
    for value in values:
        if abs(value - slider.value) > step / 2:
            with contextlib.suppress(InputError):
                contexts[value] = context.apply_action(slider.action, value)
    return [contexts[value] for value in sorted(contexts)]
