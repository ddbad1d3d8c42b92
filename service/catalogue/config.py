"""The TOML file that declares collections over existing indices, and API keys."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)

from es_mappings import languages
from service.problems import Invalid, explain

COLLECTION_NAME = "^[a-z0-9][a-z0-9_-]{0,63}$"


def _supported(code: str) -> str:
    if code not in languages():
        raise ValueError(f"{code!r} is not supported; use one of {', '.join(languages())}")
    return code


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


CollectionName = Annotated[str, Field(pattern=COLLECTION_NAME)]
LanguageCode = Annotated[str, Field(max_length=35), AfterValidator(_supported)]
Paths = Annotated[list[str], BeforeValidator(_as_list)]


class Strict(BaseModel, extra="forbid", frozen=True, use_attribute_docstrings=True):
    """A misspelt key is an error, and never a silent default."""


class Forgiving(Strict, coerce_numbers_to_str=True):
    """For what other programs serialise: null means unset, and a number may stand for a string."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class Declaration(Strict):
    """A collection over an existing index. Paths go through arrays and take `*`."""

    index: str
    """The index or alias."""
    title: Annotated[Paths, Field(min_length=1)]
    text: Paths = []
    """Abstract first, then any full text."""
    authors: Paths = []
    year: Paths = []
    """A number, a date, or a string that starts with the year."""
    link: Paths = []
    link_template: str = "{}"
    """A record's address; `{}` stands for the value of `link`."""
    id: Paths = []
    """The id that callers see, if not the engine's own."""
    category: Paths = []
    """A known class, which topics are scored against."""
    facets: dict[str, Paths] = {}
    """Fields to filter and count by. `type` and `subject` are also shown with each hit."""
    access: dict[str, Paths] = {}
    """Keyword fields that only `restrict` may name. They are never shown."""
    filter: Annotated[list[dict[str, Any]], BeforeValidator(_as_list)] = []
    """Query DSL that every search must also match."""
    language: LanguageCode = "en"
    stop_words: list[str] = []
    banned_labels: list[str] = []


class Key(Strict):
    secret: Annotated[SecretStr, Field(min_length=32)]
    collections: list[str]
    """The collections that it opens; `*` is all of them."""
    trusted: bool = False
    """May send query DSL to the Carrot2 plugin route, and rebuild a collection's topics."""


class Config(Strict):
    public: list[CollectionName] = []
    """Collections that need no key."""
    collections: dict[CollectionName, Declaration] = {}
    keys: dict[str, Key] = {}


def load_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    try:
        return Config.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise Invalid("invalid_config", f"{path}: {explain(error)}") from None
    except (OSError, ValueError) as error:
        raise Invalid("invalid_config", f"{path}: {error}") from None
