"""Any policy table as a searchable list, and any row as a form. Both show the policy with the draft applied."""

from typing import Any

from demeanor._errors import ConflictError, InputError, NotFoundError
from demeanor._policy.lint import known_facts
from demeanor._policy.profiles import LAYERED
from demeanor._policy.rows import Change, Rows, indexed, key_of, label, make_row
from demeanor._policy.tables import TABLES, Table
from demeanor._runtime.profile_editing import listed
from demeanor._server.admin.editing import NotSavedError, stage_form
from demeanor._server.admin.forms import column_fields, fill, seen_row
from demeanor._server.admin.groups import TITLES, drafted
from demeanor._server.admin.visit import Answer, Page, Routes, Visit, go_to


def _table(visit: Visit) -> Table:
    name = visit.path["table"]
    if name not in TABLES or name == "brain_config":
        raise NotFoundError("there is no such table")
    if visit.under and name not in LAYERED:
        raise InputError(f"{name} is one table for all profiles; edit it without a profile")
    return TABLES[name]


def _list(visit: Visit) -> Answer:
    table, search = _table(visit), visit.query.get("q", "")
    rows, words = visit.policy.rows()[table.name], search.casefold().split()
    narrowed = {name: visit.query[name] for name in table.columns if visit.query.get(name)}
    first = table.key[0].name
    found = [
        (key_of(table, row), row)
        for row in rows
        if all(row[name] == value for name, value in narrowed.items())
        and all(word in " ".join(map(str, row.values())).casefold() for word in words)
    ]
    values = {
        "table": table,
        "title": TITLES[table.group],
        **visit.paged("rows", found),
        "found": len(found),
        "search": search,
        "narrowed": narrowed,
        "owners": sorted({row[first] for row in rows}) if len(table.key) > 1 else [],
        "edited": drafted(visit, table.name),
        "profiles": listed(visit.draft.rows()),
    }
    return Page("table.html", values)


def _form(table: Table, rows: Rows, key: tuple[str, ...]) -> dict[str, Any]:
    keys = {name: {str(row.get("key")) for row in each} for name, each in rows.items()}
    users = [
        (other, column.name, count)
        for other in TABLES.values()
        for column in other.columns.values()
        if key and column.refers == table.name and (count := sum(r[column.name] == key[0] for r in rows[other.name]))
    ]
    facts = sorted(known_facts(table.name, keys)) if "condition" in table.columns else []
    fields = column_fields(table, rows)
    return {"table": table, "title": TITLES[table.group], "key": key, "fields": fields, "users": users, "facts": facts}


def _row(visit: Visit) -> Answer:
    table, rows, key = _table(visit), visit.policy.rows(), tuple(visit.query.getlist("key"))
    seen = indexed(rows, table.name).get(key)
    if key and seen is None:
        raise NotFoundError(f"{table.name} has no row [{label(key)}]; the draft or a later revision removed it")
    values = _form(table, rows, key)
    begun = {name: visit.query[name] for name in table.columns if name != "key" and name in visit.query}
    fill(values["fields"], seen or make_row(table, begun))
    return Page("row.html", {**values, "seen": seen})


def _save(visit: Visit) -> Answer:
    table = _table(visit)
    values = _form(table, visit.policy.rows(), tuple(visit.query.getlist("key")))
    try:
        done = stage_form(visit, table, values["fields"])
    except NotSavedError as refusal:
        return Page("row.html", values | refusal.values, refusal.status)
    owner = {table.key[0].name: visit.field(table.key[0].name)} if len(table.key) > 1 else {}
    return go_to(f"/tables/{table.name}", under=visit.under, done=done, **owner)


def _delete(visit: Visit) -> Answer:
    table, seen = _table(visit), seen_row(visit.field("seen"))
    if not seen:
        raise InputError("the form names no row")
    old = make_row(table, seen)
    if table.name == "profile":  # its rows go with it, which that page explains
        return go_to("/profile", name=old["key"])
    try:
        visit.stage([Change(table.name, old, None)])
    except ConflictError:
        rows, key = visit.policy.rows(), key_of(table, old)
        values, now = _form(table, rows, key), indexed(rows, table.name).get(key)
        fill(values["fields"], now or old)
        theirs = Change(table.name, old, now).to_dict()
        return Page("row.html", {**values, "seen": now, "theirs": theirs, "removing": True}, 409)
    return go_to(f"/tables/{table.name}", under=visit.under, done="saved")


ROUTES: Routes = [
    ("GET", "/tables/{table}", _list),
    ("GET", "/tables/{table}/row", _row),
    ("POST", "/tables/{table}/row", _save),
    ("POST", "/tables/{table}/delete", _delete),
]
