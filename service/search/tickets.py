"""A job, as one caller holds it. Callers with equal requests share the work, but never a ticket."""

import secrets

from pydantic import BaseModel, Field

from service.access import Caller
from service.backend import Backend
from service.fingerprints import CODE_VERSION
from service.problems import NotFound
from service.search.requests import CompareRequest, SearchRequest


class Ticket(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_urlsafe(18))
    owner: str
    algorithm: str = ""
    page_size: int
    search: SearchRequest | None = None
    compare: CompareRequest | None = None  # neither: the documents were posted
    task_id: str = ""
    total: int = 0
    cached: bool = False
    restarted: bool = False  # for changed hits, since it last gave an answer
    cancelled: bool = False
    failure: tuple[str, str] | None = None  # code and message

    @property
    def request(self) -> SearchRequest | CompareRequest | None:
        return self.search or self.compare


def lost_job() -> NotFound:
    return NotFound(
        "unknown_job", "There is no such job, or it has expired. Send the request again."
    )


def save_ticket(backend: Backend, ticket: Ticket) -> None:
    packed = ticket.model_dump_json(exclude_defaults=True, exclude={"id", "cancelled"})
    backend.tickets.put({_key(ticket.id): packed.encode()})


def load_ticket(backend: Backend, caller: Caller, job_id: str) -> Ticket:
    packed, cancelled = backend.tickets.get([_key(job_id), _key(job_id, "cancelled")])
    if packed is None:
        raise lost_job()
    ticket = Ticket.model_validate_json(packed)
    if not secrets.compare_digest(ticket.owner, caller.identity):
        raise lost_job()
    return ticket.model_copy(update={"id": job_id, "cancelled": cancelled is not None})


def mark_cancelled(backend: Backend, ticket: Ticket) -> None:
    # An entry of its own, which a poll that is saving the ticket cannot overwrite.
    backend.tickets.put({_key(ticket.id, "cancelled"): b"1"})
    ticket.cancelled = True


def is_cancelled(backend: Backend, ticket: Ticket) -> bool:
    return not backend.tickets.missing([_key(ticket.id, "cancelled")])


def _key(job_id: str, part: str = "ticket") -> str:
    return f"{CODE_VERSION}:{part}:{job_id}"
