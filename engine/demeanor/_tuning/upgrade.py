"""Merge a newer default policy into an edited one, against the default that the database last had."""

from typing import Any

from demeanor._files.policy import default_rows, read_rows, with_known_names
from demeanor._policy.rows import Change, Rows, Snapshot, changes_between, in_order, indexed
from demeanor._policy.tables import TABLES
from demeanor._services import Services

_ABSENT: Any = object()


def upgrade(
    services: Services, path: str | None = None, *, dry_run: bool = False, author: str | None = None
) -> dict[str, Any]:
    """Where both sides changed the same value, the admin's stays and is listed. `path` stands in for the default."""
    store = services.store
    base = store.snapshot(store.state().seed_revision)
    newer = Snapshot.of({**base.rows, **with_known_names(read_rows(path), base.rows)} if path else default_rows())
    result: dict[str, Any] = {}

    def plan(rows: Rows) -> list[Change]:
        conflicts: list[dict[str, Any]] = []
        changes = changes_between(rows, _merged_rows(base.rows, rows, newer.rows, conflicts))
        result.update(changes=[change.to_dict() for change in changes], conflicts=conflicts)
        if not dry_run:
            store.keep(newer)
            store.db.execute("UPDATE policy_state SET seed_revision = ?", newer.revision)
        return changes

    if dry_run:
        plan(services.live_rows.rows())
    else:
        services.live_rows.edit(plan, f"upgrade to the default policy {newer.revision}", author)
    return {"revision": store.state().revision, **result}


def _merged_rows(base: Rows, ours: Rows, theirs: Rows, conflicts: list[dict[str, Any]]) -> Rows:
    merged = {}
    for name in TABLES:
        clashes: list[tuple[tuple[Any, ...], Any, Any]] = []
        merged[name] = _merged(
            *(indexed(rows, name) for rows in (base, ours, theirs)), path=(), clashes=clashes
        ).values()
        conflicts += [
            {"table": name, "key": list(path[0]), "column": ".".join(path[1:]), "kept": kept, "default": default}
            for path, kept, default in clashes
        ]
    return in_order(merged)


def _merged(*sides: Any, path: tuple[Any, ...], clashes: list[tuple[tuple[Any, ...], Any, Any]]) -> Any:
    """Rows, their columns and the settings inside them all merge the same way."""
    base, ours, theirs = sides
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, dict) and isinstance(theirs, dict):
        sides = base if isinstance(base, dict) else {}, ours, theirs
        values = {
            key: _merged(*(side.get(key, _ABSENT) for side in sides), path=(*path, key), clashes=clashes)
            for key in {**ours, **theirs}
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}
    clashes.append((path, None if ours is _ABSENT else ours, None if theirs is _ABSENT else theirs))
    return ours
