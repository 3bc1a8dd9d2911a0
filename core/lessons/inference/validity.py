"""Whether a Sample can be tested, and the known reasons to distrust its test."""

from ...components.autocorrelation import AUTOCORRELATION_WARNING, is_autocorrelated
from ...components.sample import Sample
from ...errors import InputError
from ...stats.influence import DecisiveRow, find_decisive_row

SHAPE_WARNINGS = {
    "curve": "The mean is curved, so p tests only a straight trend.",
    "fan": "The spread is unequal, so p and the interval are not exact.",
    "outlier": "One point was placed, not drawn, so p and the interval are not exact.",
    "groups": "Two groups are mixed, so p tests neither group’s own slope.",
}
POOLED_WARNING = "The groups are pooled, so p tests no group’s own slope."
DECISIVE_ROW_WARNING = "One row decides this fit, so do not trust the interval."


def describe_missing_test(sample: Sample) -> str:
    """Return the reason why `sample.allows_inference` is false."""
    if sample.kind == "altered":
        return "These points were changed by hand, so they are not a random sample."
    if sample.is_constructed:
        return "Anscombe made these points up, so chance played no part in them."
    return "An exact sample is built to a chosen r, so it is not a random sample."


def get_restore_label(sample: Sample) -> str:
    """Return the label of the button for the action "restore"."""
    return "Restore the real data" if sample.dataset and not sample.is_constructed else "Draw a random sample"


def require_inference(sample: Sample, subject: str, statistic: str) -> None:
    """Raise InputError naming `subject` unless `sample` allows inference and the Fit member `statistic` is defined."""
    if not sample.allows_inference:
        reason, label = describe_missing_test(sample), get_restore_label(sample)
        raise InputError(f"No {subject}. {reason} Press “{label}” at the top of the page.")
    if reason := sample.model.why_undefined(statistic):
        raise InputError(f"No {subject}: {reason}.")


def get_assumption_warning(sample: Sample) -> str:
    """Return a sentence on an assumption that the generator or the data evidently violate, or ""."""
    if not sample.dataset:
        return SHAPE_WARNINGS.get(sample.shape, "")
    if sample.decisive_row:
        return DECISIVE_ROW_WARNING
    cache = sample.point_model.cache
    if cache.get_or_create("is_autocorrelated", lambda: is_autocorrelated(sample.model.residuals, [sample.x])):
        return AUTOCORRELATION_WARNING
    return POOLED_WARNING if len(sample.point_model.group_names) > 1 else ""


def find_decisive_point(sample: Sample) -> DecisiveRow | None:
    """Return `sample.decisive_row`, or the point that decides the fit of the generated shape "outlier"."""
    return find_decisive_row(sample.model, sample.x, sample.y) if sample.shape == "outlier" else sample.decisive_row
