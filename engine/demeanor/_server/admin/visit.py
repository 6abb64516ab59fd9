"""What a page is given and what it answers. Pages are plain functions, and each runs in a thread."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.responses import RedirectResponse, Response, StreamingResponse

from demeanor._errors import InputError, shown
from demeanor._policy.edits import json_or_text
from demeanor._policy.profiles import DEFAULT
from demeanor._policy.rows import Change
from demeanor._runtime.compiler import Progress
from demeanor._runtime.editing import Editable
from demeanor._runtime.profile_editing import under_profile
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

    @property
    def under(self) -> str:
        """The profile that the address asks to see the policy under, if any."""
        name = self.query.get("under", "")
        return "" if name == DEFAULT else name

    @cached_property
    def policy(self) -> Editable:
        """The draft, as that profile sees it."""
        return under_profile(self.draft, self.under)

    def stage(self, changes: Sequence[Change]) -> str:
        """Returns the notice to show."""
        self.policy.edit(lambda rows: changes, "")
        return "saved" if any(each.old != each.new for each in changes) else "unchanged"

    def field(self, name: str) -> str:
        return self.form.get(name, "")

    def number(self, name: str) -> Any:
        """With a decimal point or comma. Anything else stays as it is, for the library to refuse by name."""
        return typed_number(self.field(name))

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


def typed_number(text: str) -> Any:
    """As people type one: 0.8, .8, 0,8 or +1."""
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    return json_or_text(text.strip())


def link(path: str, **query: Any) -> str:
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"/admin{path}{'?' if given else ''}{given}"


def go_to(path: str, **query: Any) -> Response:
    return RedirectResponse(link(path, **query), 303)


def download(name: str, media_type: str, parts: Iterator[str]) -> Response:
    return StreamingResponse(parts, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type)
