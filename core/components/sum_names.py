"""Names for the sums of squares. Textbooks disagree, so one setting switches every label."""

from typing import NamedTuple

_PLACEHOLDERS = ("[SST]", "[SSE]", "[SSR]", "[total]", "[explained]", "[residual]")


class SumNames(NamedTuple):
    """The abbreviations, and the word that always stands beside each."""

    total: str
    explained: str
    residual: str
    total_word: str = "total"
    explained_word: str = "explained"
    residual_word: str = "residual"

    def substitute(self, template: str) -> str:
        """Replace [SST], [SSE], [SSR], [total], [explained] and [residual] in the lesson's own `template`.

        The placeholders follow the default convention, in which [SSE] is the explained sum.
        """
        for placeholder, name in zip(_PLACEHOLDERS, self, strict=True):
            template = template.replace(placeholder, name)
        return template


SUM_NAMES = {
    "explained": SumNames("SST", "SSE", "SSR"),
    "regression": SumNames("SST", "SSR", "SSE", "total", "regression", "error"),
    "tss": SumNames("TSS", "ESS", "RSS"),
}
