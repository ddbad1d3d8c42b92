"""Who is calling, and what they may see."""

import hashlib
import hmac
import time
from dataclasses import dataclass
from ipaddress import ip_address

import jwt
from pydantic import BaseModel, ValidationError

from service.backend import Backend
from service.catalogue.collection import Collection
from service.catalogue.config import Config
from service.catalogue.lookup import unknown_collection
from service.engine.client import Json
from service.engine.queries import restriction
from service.fingerprints import digest
from service.problems import Forbidden, Invalid, Throttled, Unauthenticated, explain
from service.search.requests import Restriction
from service.settings import Settings

ALL = "*"
MAX_TOKEN_SECONDS = 3600


@dataclass(frozen=True)
class Caller:
    collections: tuple[str, ...]
    key: str = ""  # its name; empty for a caller without one
    trusted: bool = False
    subject: str | None = None  # the portal's user, if the caller holds a token
    restrict: Restriction | None = None  # from a token

    @property
    def identity(self) -> str:
        """Owns jobs. It outlives a token, so that a renewed one can read what the last began."""
        return digest(self.key, self.subject, self.restrict)

    def may_read(self, collection: str) -> bool:
        return ALL in self.collections or collection in self.collections


# Whoever runs the CLI already holds the engine's credentials.
OPERATOR = Caller((ALL,), key="(operator)", trusted=True)


class Claims(BaseModel, coerce_numbers_to_str=True):
    exp: float
    sub: str = ""
    collections: list[str] | None = None
    restrict: Restriction  # required, so that a misspelt claim cannot open everything


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def is_unguarded(settings: Settings, config: Config) -> bool:
    """Nothing says who may call, so only this machine's own programs may."""
    return not (settings.public or config.keys or config.public)


def check_exposure(settings: Settings, config: Config) -> None:
    if is_unguarded(settings, config) and not is_loopback(settings.host):
        raise Invalid(
            "unsafe_exposure",
            f"Listening on {settings.host} would show every collection to the network. Declare API "
            "keys in ANTHEAP_CONFIG, or set ANTHEAP_PUBLIC=true if all of them are public.",
        )


def authenticate(settings: Settings, config: Config, credential: str | None) -> Caller:
    everything = settings.public or is_unguarded(settings, config)
    public = (ALL,) if everything else tuple(config.public)
    if not credential:
        if not public:
            raise Unauthenticated("key_required", "Send an API key: `Authorization: Bearer KEY`.")
        return Caller(public)
    offered = hashlib.sha256(credential.encode(errors="replace")).digest()
    matches = [
        Caller((*key.collections, *public), name, key.trusted)
        for name, key in config.keys.items()
        if hmac.compare_digest(
            offered, hashlib.sha256(key.secret.get_secret_value().encode()).digest()
        )
    ]
    return matches[0] if matches else _token_holder(config, credential)


def _token_holder(config: Config, token: str) -> Caller:
    try:
        name = jwt.get_unverified_header(token)["kid"]
        key = config.keys[name]
        # Claims that we do not use are not judged: a portal's clock may run ahead of ours.
        unused: jwt.types.Options = {"verify_iat": False, "verify_aud": False, "verify_sub": False}
        signed = jwt.decode(token, key.secret.get_secret_value(), ["HS256"], unused)
        claims = Claims.model_validate(signed)
    except jwt.ExpiredSignatureError:
        raise Unauthenticated("token_expired", "The token has expired. Get a new one.") from None
    except ValidationError as error:
        raise Unauthenticated("invalid_token", f"In the token, {explain(error)}") from None
    except (jwt.InvalidTokenError, KeyError):
        raise Unauthenticated("invalid_key", "The API key or token is not valid.") from None
    if claims.exp > time.time() + MAX_TOKEN_SECONDS + 60:
        raise Unauthenticated("invalid_token", f"A token may last {MAX_TOKEN_SECONDS} s at most.")
    signer = Caller(tuple(key.collections))
    asked = key.collections if claims.collections is None else claims.collections
    collections = tuple(filter(signer.may_read, asked))
    return Caller(collections, name, subject=claims.sub, restrict=claims.restrict)


def check_rate(backend: Backend, caller: Caller, address: str) -> None:
    """Counts by key or token's user, else by address, in Redis so that all processes agree."""
    is_named = caller.key and caller.subject != ""
    key = backend.key("rate", caller.identity if is_named else address, str(int(time.time())))
    with backend.redis.pipeline(transaction=False) as pipe:
        pipe.incr(key)
        pipe.expire(key, 2)
        count, _ = pipe.execute()
    if count > (limit := backend.settings.rate_limit):
        raise Throttled("rate_limited", f"At most {limit} requests a second. Try again shortly.")


def open_collection(
    backend: Backend, caller: Caller, name: str, restrict: Restriction | None = None
) -> tuple[Collection, list[Json]]:
    """A collection, and the filters that every search of it by this caller must carry."""
    if not caller.may_read(name):
        raise unknown_collection(name)  # the same answer as for one that does not exist
    if restrict is not None and (not caller.key or caller.subject is not None):
        # It names fields that are never shown, and could be used to probe them.
        raise Forbidden("restrict_needs_key", "restrict: only the holder of an API key may add it.")
    collection = backend.catalogue.find(name)
    restrictions = (r for r in (caller.restrict, restrict) if r is not None)
    return collection, [*collection.filter, *(restriction(collection, r) for r in restrictions)]
