"""The link codec: a State as the query of a URL. The browser stores its state in this form, so every link is exact."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, quote_plus

from ..errors import InputError
from ..strings import quote_text
from .fields import validate_field
from .state import State, get_declarations

FORMAT_VERSION = "1"


def serialize_state(state: State) -> dict[str, str]:
    """Return the link text of each field that differs from its default. Defaults are therefore part of the format."""
    return {
        name: declaration.field.serialize(value)
        for name, declaration in get_declarations(type(state)).items()
        if (value := getattr(state, name)) != declaration.default
    }


def build_query(parameters: Mapping[str, str]) -> str:
    """Return the query, without "?", for `parameters` from `serialize_state`."""
    return "&".join([f"v={FORMAT_VERSION}", *(f"{name}={quote_plus(text)}" for name, text in parameters.items())])


def parse_query[S: State](state_type: type[S], query: str) -> S:
    """Return the state in `query`. Parameters that are no field of `state_type`, such as trackers, are ignored.

    Raises InputError for another format version or an invalid value.
    """
    parameters = dict(parse_qsl(query, keep_blank_values=True))
    if (version := parameters.get("v", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"Its format is {quote_text(version, 10)}, and this Slopewise reads format {FORMAT_VERSION}.")
    declarations = get_declarations(state_type)
    values = {
        name: validate_field(name, declarations[name].field, text)
        for name, text in parameters.items()
        if name in declarations
    }
    return state_type(**values)
