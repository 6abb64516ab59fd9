"""What a page is given and what it answers. Pages are plain functions, and each runs in a thread."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.responses import RedirectResponse, Response, StreamingResponse

from demeanor._errors import InputError, shown
from demeanor._policy.edits import json_or_text
from demeanor._runtime.compiler import Progress
from demeanor._server.admin.session import Session
from demeanor._server.upstream import Upstream
from demeanor._services import Services
from demeanor._tuning.draft import Draft

PAGE_LENGTH = 50


@dataclass(frozen=True)
class Visit:
    services: Services
    upstream: Upstream
    session: Session
    path: Mapping[str, str]
    query: QueryParams
    form: Mapping[str, str]
    uploads: Mapping[str, tuple[str, bytes]]  # each file's name and content

    @cached_property
    def draft(self) -> Draft:
        return Draft(self.services, self.session.name)

    def field(self, name: str) -> str:
        return self.form.get(name, "")

    def number(self, name: str) -> Any:
        """With a decimal point or comma. Anything else stays as it is, for the library to refuse by name."""
        return json_or_text(self.field(name).replace(",", "."))

    def paged(self, name: str, items: Sequence[Any]) -> dict[str, Any]:
        """The page of the items that the address asks for, under `name`, and what a pager needs."""
        pages = max(1, math.ceil(len(items) / PAGE_LENGTH))
        page = min(self.count("page", 1), pages)
        return {name: items[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH], "page": page, "pages": pages}

    def count(self, name: str, default: int) -> int:
        """A positive number from the address."""
        text = self.query.get(name) or str(default)
        if not (text.isdecimal() and len(text) < 7 and int(text) > 0):
            raise InputError(f"{name} must be a whole number from 1 to 999999, not {shown(text)}")
        return int(text)


@dataclass(frozen=True)
class Page:
    template: str
    values: dict[str, Any] = field(default_factory=dict)
    status: int = 200


@dataclass(frozen=True)
class Slow:
    """A page that shows its progress while `work` makes the rest of it."""

    page: Page
    work: Callable[[Progress], Page]


Answer = Page | Slow | Response
Routes = list[tuple[str, str, Callable[[Visit], Answer]]]  # method, path under /admin, page


def link(path: str, **query: Any) -> str:
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"/admin{path}{'?' if given else ''}{given}"


def go_to(path: str, **query: Any) -> Response:
    return RedirectResponse(link(path, **query), 303)


def download(name: str, media_type: str, parts: Iterator[str]) -> Response:
    return StreamingResponse(parts, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type)
