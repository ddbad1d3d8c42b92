"""The OpenAPI document, made from the routes' own signatures."""

import re
from functools import cache
from importlib.metadata import version
from inspect import getdoc
from typing import Any, get_args

import msgspec
from flask import Response
from pydantic.json_schema import models_json_schema

from antheap import ALGORITHMS
from service.api.errors import ProblemDetails
from service.api.routing import ROUTES, Route
from service.engine.client import Json

REFERENCE = "#/components/schemas/{%s}"
_PATH_VARIABLE = re.compile(r"<(?:\w+:)?(\w+)>")


@cache
def openapi_document() -> Json:
    bodies = [route.hints["body"] for route in ROUTES if "body" in route.hints]
    options = [algorithm.options for algorithm in ALGORITHMS.values()]
    inputs, definitions = models_json_schema(
        [(model, "validation") for model in [*bodies, *options]], ref_template=REFERENCE % "model"
    )
    replies = [ProblemDetails, *filter(None, map(_reply_type, ROUTES))]
    outputs, components = msgspec.json.schema_components(replies, ref_template=REFERENCE % "name")
    schemas: dict[Any, Json] = {model: schema for (model, _), schema in inputs.items()}
    schemas |= dict(zip(replies, outputs, strict=True))
    paths: Json = {}
    for route in ROUTES:
        path = _PATH_VARIABLE.sub(r"{\1}", route.path)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Antheap",
            "version": version("antheap"),
            "description": "Sorts a search's top hits into named topics.",
        },
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"] | components,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _reply_type(route: Route) -> Any:
    """What the route gives as JSON, if it ever does."""
    returned = route.hints["return"]
    if Response in get_args(returned):
        return get_args(returned)[0]
    return None if returned is Response else returned


def _operation(route: Route, schemas: dict[Any, Json]) -> Json:
    reply = _reply_type(route)
    content: Json = {"application/json": {"schema": schemas[reply]}} if reply else {}
    content |= {media_type: {"schema": {"type": "string"}} for media_type in route.media_types}
    errors = {"application/problem+json": {"schema": schemas[ProblemDetails]}}
    operation: Json = {
        "operationId": route.handler.__name__,
        "summary": getdoc(route.handler),
        "tags": [route.handler.__module__.rpartition(".")[2]],
        "parameters": _parameters(route),
        "responses": {
            "200": {"description": "The answer.", "content": content},
            "414": {"description": "The URL is over 8 kB.", "content": {"text/html": {}}},
            "default": {
                "description": "What went wrong.",
                "content": {"application/json": {}} if route.refusal else errors,
            },
        },
    }
    if "job" in getattr(reply, "__struct_fields__", ()):
        operation["responses"]["202"] = {"description": "Poll `Location`.", "content": content}
    if "body" in route.hints:
        body = {"application/json": {"schema": schemas[route.hints["body"]]}}
        operation["requestBody"] = {"content": body}
    if "caller" in route.hints:
        operation["security"] = [{"key": []}, {}]
    return operation


def _parameters(route: Route) -> list[Json]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in _PATH_VARIABLE.findall(route.path)
    ]
    model = route.hints["params"].model_json_schema() if "params" in route.hints else {}
    return in_path + [
        {
            "name": name,
            "in": "query",
            "required": name in model.get("required", ()),
            "description": schema.pop("description", ""),
            "schema": schema["anyOf"][0] if {"type": "null"} in schema.get("anyOf", ()) else schema,
        }
        for name, schema in model.get("properties", {}).items()
    ]
