"""The OpenAPI document. Its bodies and headers are defined in schemas/api.json."""

import re
from typing import Any

from fastapi import FastAPI

from demeanor._policy.schemas import schema
from demeanor._server.proxy import PASSED
from demeanor._wire.codecs import CODECS
from demeanor._wire.generate import GENERATE
from demeanor._wire.responses import RESPONSES

Json = dict[str, Any]


def documented(takes: str | None = None, gives: str | None = None) -> Json:
    """The keywords for a route whose request and response have these schemas."""
    responses = {"200": {"description": "Success.", **(_content(gives) if gives else {})}, **_refusals()}
    return {"responses": responses, "openapi_extra": _request(takes) if takes else None}


def document(app: FastAPI) -> Json:
    made, components = app.openapi(), schema("api")
    contract = {key: value for key, value in schema("contract").items() if key != "$schema"}
    return {
        **made,
        "paths": {**_proxied(components), **made["paths"]},
        "components": {**components, "schemas": {**components["schemas"], "Contract": contract}},
        "security": [{"key": []}, {"apiKey": []}, {}],
    }


def _proxied(components: Json) -> Json:
    """The bodies are the model server's own, so only what Demeanor adds is described."""
    theirs = {"default": {"description": "The model server's own status and body, or Demeanor's refusal."}}
    told = {name: {"$ref": f"#/components/headers/{name}"} for name in components["headers"]}
    chat = {
        "description": "A turn: scored, directed and repaired, streamed or not. Unknown fields pass intact.",
        "parameters": [{"$ref": f"#/components/parameters/{name}"} for name in components["parameters"]],
        "responses": {"200": {"description": "The reply, in the request's protocol.", "headers": told}, **theirs},
    }
    paths = {
        codec.route: {"post": {**chat, **_request("Prompt" if codec in (RESPONSES, GENERATE) else "Chat")}}
        for codec in CODECS
    }
    for method, listed in PASSED.items():
        for path in listed:
            entry: Json = {"description": "It passes to the model server untouched.", "responses": theirs}
            if names := re.findall(r"{(\w+)", path):
                entry["parameters"] = [
                    {"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in names
                ]
            paths.setdefault(path.replace(":path", ""), {})[method.lower()] = entry
    return paths


def _refusals() -> Json:
    causes = {"4XX": "Refused, with the cause.", "5XX": "The database or the model server failed."}
    return {status: {"description": cause, **_content("Error")} for status, cause in causes.items()}


def _request(name: str) -> Json:
    return {"requestBody": {"required": True, **_content(name)}}


def _content(name: str) -> Json:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}
