"""The search page and the widget. They hold no data, so they need no key."""

from pathlib import Path

from flask import Response, send_from_directory

from service.api.routing import route

WEB = Path(__file__).parents[2] / "web"


@route("GET", "/", media_types=("text/html",))
def read_page() -> Response:
    """The search page."""
    return _file(WEB, "index.html")


@route("GET", "/widget.js", media_types=("text/javascript",))
def read_widget() -> Response:
    """The JavaScript module that defines `<antheap-topics>`."""
    return _file(WEB, "widget.js")


@route("GET", "/static/<path:name>", media_types=("*/*",))
def read_static(name: str) -> Response:
    """A module, style sheet or image of the page or the widget."""
    return _file(WEB / "static", name)


def _file(folder: Path, name: str) -> Response:
    # Revalidated by ETag at each use, so that an upgrade never mixes old modules with new.
    response = send_from_directory(folder, name, max_age=0)
    # Browsers load another origin's modules only with this header.
    response.access_control_allow_origin = "*"
    return response
