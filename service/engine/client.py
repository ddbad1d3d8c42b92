"""One client for Elasticsearch 7.17, 8 and 9 and OpenSearch 2 and 3."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import msgspec
from elastic_transport import HttpHeaders, Serializer, Urllib3HttpNode
from elastic_transport.client_utils import url_to_node_config
from elasticsearch import ApiError, ConnectionTimeout, Elasticsearch, SSLError, TransportError

from service.problems import Unavailable
from service.settings import Settings

Json = dict[str, Any]

PRODUCT_HEADER = "x-antheap-product"  # on every response: which engine really answered
_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)
_shape: ContextVar[Any] = ContextVar("shape", default=Any)


class PlainNode(Urllib3HttpNode):
    """Undoes the client's insistence on Elasticsearch 9: its media types and its product check."""

    def perform_request(  # type: ignore[override]
        self, method: str, target: str, *, headers: HttpHeaders, **rest: Any
    ) -> Any:
        plain = headers.copy()
        for name in ("accept", "content-type"):
            if name in plain:
                plain[name] = plain[name].replace("vnd.elasticsearch+", "").partition(";")[0]
        response = super().perform_request(method, target, headers=plain, **rest)
        told = response.meta.headers
        told[PRODUCT_HEADER] = told.get("x-elastic-product") or "OpenSearch"
        told["x-elastic-product"] = "Elasticsearch"
        return response


class FastJson(Serializer):
    mimetype = "application/json"

    def loads(self, data: bytes) -> Any:
        try:
            return _decode(data) if data else None
        except msgspec.DecodeError:  # the engine stores half an emoji if a program sends it one
            return _decode(_ESCAPE.sub(lambda m: b"\\ufffd" if m[1] else m[0], data))

    def dumps(self, data: Any) -> bytes:
        return data if isinstance(data, bytes) else msgspec.json.encode(data)


@contextmanager
def replies_as(shape: type) -> Iterator[None]:
    """Has the client decode into `shape`, which takes half the time of dictionaries."""
    before = _shape.set(shape)
    try:
        yield
    finally:
        _shape.reset(before)


def _decode(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data, type=_shape.get())
    except msgspec.ValidationError:  # an error's body, which the client reads
        return msgspec.json.decode(data)


def connect_engine(settings: Settings) -> Elasticsearch:
    options: Json = {}
    if settings.es_cloud_id:
        options["cloud_id"] = settings.es_cloud_id
    else:
        options["hosts"] = [
            url_to_node_config(url, use_default_ports_for_scheme=True)
            for url in settings.engine_urls
        ]
    if settings.es_username:
        options["basic_auth"] = (settings.es_username, settings.es_password.get_secret_value())
    if settings.es_api_key:
        options["api_key"] = settings.es_api_key.get_secret_value()
    if settings.es_ca_file:
        options["ca_certs"] = str(settings.es_ca_file)
    return Elasticsearch(
        node_class=PlainNode,
        serializer=FastJson(),
        request_timeout=settings.es_timeout,
        connections_per_node=settings.api_threads,
        max_retries=max(2, len(settings.es_url)),
        retry_backoff_base=0.05,
        **options,
    )


@contextmanager
def engine_failures() -> Iterator[None]:
    """Reports an engine that is down, slow, busy or closed to us as `Unavailable`.

    The engine's own words stay out of the message, because they name indices and fields.
    """
    try:
        yield
    except ConnectionTimeout as error:
        raise Unavailable(
            "engine_timeout", "The search engine did not answer in time. Try again shortly."
        ) from error
    except SSLError as error:
        raise Unavailable(
            "engine_unavailable",
            "The search engine's certificate is not trusted. Check ANTHEAP_ES_CA_FILE.",
        ) from error
    except TransportError as error:
        raise Unavailable(
            "engine_unavailable",
            "The search engine cannot be reached. Run `antheap up`, or check ANTHEAP_ES_URL.",
        ) from error
    except ApiError as error:
        if error.status_code in (401, 403):
            raise Unavailable(
                "engine_refused",
                "The search engine refused Antheap's credentials. Run `antheap doctor`.",
            ) from error
        raise Unavailable(
            "engine_busy" if error.status_code == 429 else "engine_failed",
            f"The search engine answered {error.status_code}. Try again shortly.",
        ) from error
