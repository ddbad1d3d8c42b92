"""An OAI-PMH client: lists a repository's records, a page at a time."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

import urllib3
from lxml import etree

from service.problems import Invalid, Problem, Unavailable
from service.readers import Entry, xml
from service.readers.oai import to_entry

MAX_PAGE_MB = 200
TIMEOUT = urllib3.Timeout(connect=10, read=300)
# Waits as long as a Retry-After header asks.
RETRY = urllib3.Retry(
    total=None,
    connect=2,
    read=2,
    other=0,
    redirect=5,
    status=6,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=0.25,
    raise_on_status=False,
)
# XML forbids these, and repositories pass them on from pasted abstracts.
CONTROL_CHARACTERS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Refusal(Problem):
    """An OAI-PMH error, under the protocol's own code."""


class Page(NamedTuple):
    entries: list[Entry]
    date: str  # by the repository's clock
    token: str = ""  # asks for the next page
    total: int = 0  # in the whole list, if the repository tells


class Repository:
    def __init__(self, url: str) -> None:
        try:
            address = urllib3.util.parse_url(url)
        except ValueError as error:
            raise Invalid("invalid_url", f"{url!r} is not a URL.") from error
        if address.scheme not in ("http", "https") or not address.host:
            raise Invalid("invalid_url", f"{url!r} must start with http:// or https:// and a host.")
        if "verb" in parse_qs(address.query):
            raise Invalid("invalid_url", "Give the repository's base URL, without ?verb=...")
        self.url = address._replace(auth=None, fragment=None).url
        headers = urllib3.make_headers(
            user_agent="Antheap", accept_encoding=True, basic_auth=address.auth
        )
        self._http = urllib3.PoolManager(headers=headers, timeout=TIMEOUT, retries=RETRY)

    def first_page(self, prefix: str, set_spec: str, since: str) -> Page:
        if since and not self._counts_seconds():
            since = since[: len("YYYY-MM-DD")]
        return self._page({"metadataPrefix": prefix, "set": set_spec, "from": since})

    def next_page(self, token: str) -> Page:
        return self._page({"resumptionToken": token})

    def _counts_seconds(self) -> bool:
        return "T" in _text(self._ask({"verb": "Identify"}), "{*}Identify/{*}granularity")

    def _page(self, arguments: dict[str, str]) -> Page:
        root = self._ask({"verb": "ListRecords"} | {k: v for k, v in arguments.items() if v})
        date = _text(root, "{*}responseDate")
        # A repository takes back only the protocol's own form of a time, whatever it sends.
        date = date if re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", date) else _day_start(date)
        if (error := root.find("{*}error")) is not None:
            code = error.get("code", "")
            if code == "noRecordsMatch":
                return Page([], date)
            raise Refusal(code, f"answered {code} {_text(error, '.')}".strip())
        if (listing := root.find("{*}ListRecords")) is None:
            raise Unavailable("not_oai_pmh", "answered with neither records nor an error")
        entries = [to_entry(record) for record in listing.iterfind("{*}record")]
        if (token := listing.find("{*}resumptionToken")) is None:
            return Page(entries, date)
        total = token.get("completeListSize", "")
        return Page(entries, date, _text(token, "."), int(total) if total.isdecimal() else 0)

    def _ask(self, arguments: dict[str, str]) -> xml.Element:
        """The body decides, not the status: Zenodo sends the protocol's errors with HTTP 422."""
        status, body = self._get(self.url + "&?"["?" not in self.url] + urlencode(arguments))
        try:
            root = xml.parse(CONTROL_CHARACTERS.sub(b" ", body).lstrip())
        except etree.XMLSyntaxError as error:
            fault = f"XML that is broken or cut short ({error})"
        else:
            if xml.name_of(root) == "OAI-PMH":
                return root
            fault = "a page that is not OAI-PMH"
        raise Unavailable("not_oai_pmh", f"answered HTTP {status} with {fault}")

    def _get(self, url: str) -> tuple[int, bytes]:
        limit = MAX_PAGE_MB * 1_000_000
        try:
            with self._http.request("GET", url, preload_content=False) as response:
                body = response.read(limit + 1)
        except urllib3.exceptions.HTTPError as error:
            reason = getattr(error, "reason", error)
            raise Unavailable("repository_unavailable", f"cannot be reached: {reason}") from error
        if len(body) > limit:
            raise Invalid("page_too_large", f"sent a page past the limit of {MAX_PAGE_MB} MB")
        return response.status, body


def _text(element: xml.Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _day_start(date: str) -> str:
    day = re.match(r"\d{4}-\d\d-\d\d", date)
    return f"{day[0]}T00:00:00Z" if day else ""
