"""Who is talking, as which agent and profile, and whether Demeanor takes part: from the request and the route rows."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from starlette.datastructures import Headers

from demeanor._errors import InputError, identifier, shown
from demeanor._policy.compiled import Policy
from demeanor._policy.tables import MODES
from demeanor._vocabulary import FLAGS

_NO_ROW = {"mode": MODES[0], "agent": "", "profile": ""}


@dataclass(frozen=True)
class Route:
    mode: str
    user: str | None
    agent: str | None
    learns: bool
    agent_from_row: bool
    profile: str | None


def route_for(headers: Headers, model: str, body_user: object, client: str, policy: Policy) -> Route:
    rows = [
        row for row in policy.rows["route"] if fnmatchcase(client, row["client"]) and fnmatchcase(model, row["model"])
    ]
    row = max(rows, key=lambda row: (row["priority"], MODES.index(row["mode"])), default=_NO_ROW)
    asked = _choice(headers, "X-Demeanor-Mode", MODES)
    # A request can opt out of what its route does, and never into more.
    mode = max(row["mode"], asked, key=MODES.index)
    if _header(headers, "x-demeanor-task") or _header(headers, "x-openwebui-task") or not policy.enabled:
        mode = MODES[-1]
    user = _header(headers, "x-demeanor-user") or _header(headers, "x-openwebui-user-id") or _as_id(body_user)
    learns = FLAGS[_choice(headers, "X-Demeanor-Learn", tuple(FLAGS))]
    agent = _header(headers, "x-demeanor-agent")
    profile = _header(headers, "x-demeanor-profile") or row["profile"] or None
    return Route(mode, user, agent or row["agent"] or None, learns and mode == MODES[0], agent is None, profile)


def _choice(headers: Headers, name: str, choices: tuple[str, ...]) -> str:
    """The first of the choices is the default."""
    value = (_header(headers, name) or choices[0]).lower()
    if value not in choices:
        raise InputError(f"{name} {shown(value)} is unknown; use one of {', '.join(choices)}")
    return value


def _header(headers: Headers, name: str) -> str | None:
    value = headers.get(name, "").encode("latin-1").decode(errors="replace").strip()
    # A UI that does not know a placeholder sends it as it is, which would make every request one user or one task.
    unfilled = value.startswith("{{") and value.endswith("}}")
    return identifier(value, f"the header {name}") if value and not unfilled else None


def _as_id(user: object) -> str | None:
    """The field is the client's own, so one that cannot be an id is ignored, not refused."""
    try:
        return identifier(user, "user")
    except InputError:
        return None
