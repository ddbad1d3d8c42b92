"""The API's description, and a page that shows it with no network."""

from pathlib import Path
from typing import Any

import flask_swagger_ui
from flask import Response, send_from_directory

from service.api.openapi import openapi_document
from service.api.routing import route

PAGE = Path(__file__).parents[1] / "reference"
SWAGGER_UI = Path(flask_swagger_ui.__file__).with_name("dist")
# Swagger UI needs inline styles and images, which the search page's policy forbids.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


@route("GET", "/openapi.json")
def read_openapi() -> dict[str, Any]:
    """This document."""
    return openapi_document()


@route("GET", "/docs", media_types=("text/html",))
def read_reference() -> Response:
    """This document as a page."""
    response = send_from_directory(PAGE, "index.html")
    response.headers["Content-Security-Policy"] = POLICY
    return response


@route("GET", "/docs/<name>", media_types=("*/*",))
def read_reference_asset(name: str) -> Response:
    """A script or style sheet of that page."""
    return send_from_directory(PAGE if name == "start.js" else SWAGGER_UI, name)
