"""The views on constructed items: cells, masks, the rounded mark, the status line, and expanding axes."""

import math

import pytest
from playwright.sync_api import expect

from core.components.status import create_status
from core.framework.axes import create_axis
from core.framework.figures import create_figure
from core.framework.layout import create_card, create_row
from core.framework.marks import attach_handle, create_labels, create_markers, create_path
from core.framework.numbers import format_count, format_number
from core.framework.phrases import Abbreviation
from core.framework.text import ROUNDED_MARK, create_table_text, create_text
from tests.browser.driver import PHONE_OPTIONS
from tests.browser.view_harness import ViewHarness, get_label_position, get_label_texts

LAYOUT = create_row(create_card("text", "controls"), create_card("plot"))
ONE, TWO, THREE = map(format_count, (1, 2, 3))
LONG_NAME = Abbreviation("Highest…degree", "Highest education completed by the respondent: bachelor’s degree")
every_device = pytest.mark.parametrize("options", [{}, PHONE_OPTIONS], ids=["projector", "phone"])


@pytest.fixture
def open_harness(browser):
    harnesses = []

    def create_harness(**options):
        harnesses.append(ViewHarness(browser, **options))
        return harnesses[-1].mount_view(LAYOUT)

    yield create_harness
    for harness in harnesses:
        harness.context.close()
        assert harness.errors == []


def create_plot(*marks, y_span=(0, 10), title="", expands_y=False):
    axes = create_axis("x", (0, 10)), create_axis("y", y_span)
    return create_figure(title, "A plot.", *axes, marks, expands_y=expands_y)


def create_labelled_plot(*labels):
    return create_plot(
        create_path([0, 9], [0, 9], "rgb(0,0,0)", t"slope {TWO}"),
        create_labels([1], [1], [ONE], is_axis=True),
        create_labels([5] * len(labels), [3, 6, 9][: len(labels)], labels),
        title=t"Sample {THREE}",
    )


def test_cells_update_in_place_and_are_never_markup(open_harness):
    harness = open_harness().render_frame(text=create_text("@line", line=t"<b>{ONE}</b> of {TWO}"))
    expect(harness.get_item("text")).to_have_text("<b>1</b> of 2")
    node = harness.page.query_selector('[data-readout="text_line_1"]')
    for value, expected in (2 / 3, repr(2 / 3)), (math.nan, "NaN"), (-math.inf, "-Infinity"):
        harness.render_frame(is_final=False, text=create_text("@line", line=t"<b>{ONE}</b> of {format_number(value)}"))
        assert node.evaluate("(node) => node.isConnected && node.dataset.value") == expected
    for cell, names in (THREE, ["line"]), (t"{ONE}{LONG_NAME}", ["text_line_0"]), (ONE, ["line"]), ("text", []):
        readouts = harness.render_frame(text=create_text("@line", line=cell)).page.locator("[data-readout]")
        assert [readout.get_attribute("data-readout") for readout in readouts.all()] == names
    expect(harness.get_item("text")).to_have_text("text")


def test_hide_masks_every_number_and_those_that_later_frames_add(open_harness):
    harness = open_harness().render_frame(text=create_text("@line", line=t"{ONE}"), plot=create_labelled_plot(TWO))
    harness.page.keyboard.press("h")
    assert harness.get_masked_names() == {"text_line_0", "plot_title_0", "plot_legend_0_0", "plot_label_0_0"}
    assert get_label_texts(harness.page, "plot") == ["1", "?"]
    harness.render_frame(
        text=create_text("<p>@first, @second</p>", first=ONE, second=t"{TWO} or {THREE}"),
        summary=create_text("@residual_sd", residual_sd=ONE),
        plot=create_labelled_plot("no number", t"row {TWO}", t"{ONE} to {THREE}"),
    )
    assert harness.page.locator("[data-readout]:not(.masked)").count() == 0
    assert get_label_texts(harness.page, "plot") == ["1", "no number", "row ?", "? to ?"]
    harness.page.keyboard.press("h")
    assert harness.get_masked_names() == set()
    assert get_label_texts(harness.page, "plot") == ["1", "no number", "row 2", "1 to 3"]


def test_a_click_masks_one_number_in_present_mode(open_harness):
    items = {"text": create_text("@line", line=t"{ONE} of {TWO}"), "plot": create_labelled_plot(TWO, THREE)}
    harness = open_harness().render_frame(**items)
    page = harness.page
    page.mouse.click(*get_label_position(page, "plot", 2))
    assert harness.get_masked_names() == set()
    page.keyboard.press("f")
    harness.render_frame(**items)
    names = {"text_line_1", "plot_title_0", "plot_legend_0_0"}
    for name in names:
        page.locator(f'[data-readout="{name}"]').click()
    page.mouse.click(*get_label_position(page, "plot", 2))
    assert harness.render_frame(text=None).render_frame(**items).get_masked_names() == {*names, "plot_label_1_0"}
    assert get_label_texts(page, "plot") == ["1", "2", "?"]
    page.mouse.click(*get_label_position(page, "plot", 2))
    assert get_label_texts(page, "plot") == ["1", "2", "3"]


def test_the_clicker_reveals_a_table_or_figure_in_one_step(open_harness):
    table = create_table_text("cell", ["a", "b"], [[ONE, TWO]] * 5)
    headline = create_text('<p class="headline">@a @b</p>', a=ONE, b=TWO)
    harness = open_harness().render_frame(text=headline, controls=table, plot=create_labelled_plot(ONE, TWO))
    for key in "fh":
        harness.page.keyboard.press(key)
    masked_counts = []
    for _ in range(5):
        masked_counts.append(len(harness.get_masked_names()))
        assert harness.page.evaluate("actions") == []
        harness.page.keyboard.press("PageDown")
    assert masked_counts == [16, 15, 14, 4, 0]
    assert harness.page.evaluate("actions") == ["step"]
    assert harness.render_frame(summary=create_text("@s", s=ONE)).get_masked_names() == set()


@every_device
def test_an_abbreviation_shows_its_full_text_unclipped(open_harness, options):
    table = create_table_text("cell", ["Term", "Value"], [[ONE, LONG_NAME]])
    harness = open_harness(**options).render_frame(text=table, plot=create_plot(create_labels([9], [5], [LONG_NAME])))
    page, popover = harness.page, harness.page.get_by_role("tooltip")
    abbreviation = page.locator("abbr")
    for show_popover in abbreviation.focus, abbreviation.tap if options else abbreviation.hover:
        show_popover()
        expect(popover).to_have_text(LONG_NAME.full_text)
        expect(popover).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(popover).to_be_hidden()
    (page.touchscreen.tap if options else page.mouse.move)(*get_label_position(page, "plot", 0))
    expect(page.locator(".tooltip")).to_have_text(LONG_NAME.full_text)
    expect(page.locator(".tooltip")).to_be_in_viewport(ratio=0.99)


def create_rounded_text(template, mark):
    number = format_number(12345.678, digits=8)
    if not template:
        return create_table_text("cell", ["a"] * 9, [[number] * 9] * 2, 1, mark)
    return create_text(template, a=number, b=number, rounded=mark)


@every_device
def test_the_rounded_mark_moves_and_covers_nothing(open_harness, options):
    harness = open_harness(**options)
    terms = "<span><small>total</small>@a</span> = <span>@b</span>"
    script = "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    for template in (
        f'<p class="sum">{terms}</p>{ROUNDED_MARK}',
        f'<p class="sum three">{terms}{ROUNDED_MARK}</p>',
        f'<div class="formulas">$$@a = @b$${ROUNDED_MARK}</div>',
        f"$$@a = @b + @b + @b + @b$${ROUNDED_MARK}",
        "",
    ):
        rectangles = []
        for mark in "", "rounded":
            harness.render_frame(text=create_rounded_text(template, mark))
            harness.page.evaluate("document.fonts.ready.then(() => null)")  # the first formula loads the math font
            rectangles.append(harness.page.eval_on_selector_all('[data-item="text"], [data-readout]', script))
        assert rectangles[0] == rectangles[1], template
        expect(harness.page.get_by_text("rounded")).to_be_in_viewport(ratio=0.7)
        mark_top = harness.page.locator(".rounded").bounding_box()["y"]
        assert all(rectangle["bottom"] <= mark_top + 1 for rectangle in rectangles[1][1:]), template


@pytest.mark.parametrize(("options", "is_presenting"), [({}, False), ({}, True), (PHONE_OPTIONS, False)])
def test_the_status_is_readable_in_full_and_moves_nothing_during_a_drag(open_harness, options, is_presenting):
    harness = open_harness(**options).mount_view(LAYOUT, "Could the slope be down to chance alone?")
    if is_presenting:
        harness.page.keyboard.press("f")
    summary = create_text("residual standard error <i>s</i> = @s", s=ONE)
    harness.render_frame(status=create_status("Short."), summary=summary, plot=create_plot())
    plot_box = harness.get_item("plot").bounding_box()
    for sentence_count in 1, 3, 12:
        status = create_status("A sentence about these data. " * sentence_count, "Row 7 decides this fit.")
        assert harness.render_frame(is_final=False, status=status).get_item("plot").bounding_box() == plot_box
        node = harness.render_frame(status=status).get_item("status")
        assert node.evaluate("(node) => node.scrollHeight - node.clientHeight") <= 2
        assert node.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") >= 12
        expect(node).to_be_in_viewport(ratio=0.95)
        expect(harness.get_item("summary")).to_be_in_viewport(ratio=1)
        harness.render_frame(status=create_status("Short."))


def test_an_expanding_y_axis_keeps_its_margins_and_its_zoom(open_harness):
    def render_range(radius, is_final=False, **options):
        point = attach_handle(create_markers([0], [radius / 2]), "move", "Point")
        plot = create_plot(point, y_span=(-radius, radius), expands_y=True)
        return harness.render_frame(is_final, plot=plot, **options).page.locator(".handle").bounding_box()

    harness = open_harness()
    page = harness.page
    initial_box = render_range(900, is_final=True)
    page.evaluate("() => { const { react } = Plotly; Plotly.react = (...a) => (actions.push('react'), react(...a)); }")
    for radius in 1500, 8000, 30_000:
        assert render_range(radius) == pytest.approx(initial_box, abs=0.01)
    expect(page.locator(".ytick").last).to_have_text("30,000")
    assert page.evaluate("actions") == []

    render_range(30_000, is_final=True)
    page.mouse.move(900, 400)
    page.mouse.down()
    page.mouse.move(1100, 550, steps=3)
    page.mouse.up()
    expect(page.get_by_text("No data in this zoomed view")).to_be_visible()
    render_range(60_000)
    expect(page.get_by_role("button", name="Zoom out")).to_be_visible()
    harness.render_frame(resets_zoom=True)
    expect(page.get_by_role("button", name="Zoom out")).to_be_hidden()
    expect(page.get_by_text("No data in this zoomed view")).to_be_hidden()
    expect(page.locator(".ytick").last).to_have_text("60,000")


def test_present_mode_outlives_a_view_only_if_another_follows(open_harness):
    harness = open_harness()
    page = harness.page
    page.keyboard.press("f")
    harness.mount_view(LAYOUT).page.evaluate("new Promise((resolve) => setTimeout(resolve, 700))")
    expect(page.locator("html")).to_have_class("presenting")
    expect(page.get_by_role("button", name="Exit")).to_be_visible()
    page.evaluate("view.destroy()")
    expect(page.locator("html")).not_to_have_class("presenting")
