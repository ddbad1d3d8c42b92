"""Failures that a caller can act on. The API and the CLI both show them without a traceback."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:  # the CLI imports this module before it knows that it needs pydantic
    from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound="BaseModel")


class Problem(Exception):
    """A stable `code` for programs, and a `message` that says what to change."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(Problem):
    """The request cannot be parsed."""


class Invalid(Problem):
    """The request parses, but a value in it is wrong or past a limit."""


class Unauthenticated(Problem):
    """The caller's credentials are missing or wrong."""


class Forbidden(Problem):
    """The caller may not do this."""


class NotFound(Problem):
    """No such thing exists, as far as this caller may know."""


class Conflict(Problem):
    """The thing exists, but its state does not allow this."""


class Throttled(Problem):
    """The caller is asking too fast."""


class Unavailable(Problem):
    """Something that the service depends on is down or full."""


def explain(error: "ValidationError") -> str:
    """Names each faulty field, but never its value, which may be a secret."""
    faults = []
    for fault in error.errors()[:5]:
        place = ".".join(map(str, fault["loc"]))
        reason = fault["msg"].removeprefix("Value error, ")
        faults.append(f"{place}: {reason}" if place else reason)
    return "; ".join(faults)


def validated(model: type[Model], /, **values: object) -> Model:
    from pydantic import ValidationError

    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Invalid("invalid_request", explain(error)) from None
