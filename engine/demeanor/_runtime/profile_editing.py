"""Edits under a profile, and the making and deleting of profiles. All end as changes to two ordinary tables."""

from typing import Any

from demeanor._errors import ConflictError, InputError, shown
from demeanor._files.built_in import BUILT_IN, missing_built_in, with_built_in
from demeanor._policy.edits import put_row
from demeanor._policy.profiles import as_layer, in_profile, own_rows, require
from demeanor._policy.rows import Change, Rows, changed, changes_between, indexed
from demeanor._runtime.editing import Editable, Plan, refuse_stale


class ProfileRows:
    """The live rows or the draft, as one profile sees them."""

    def __init__(self, target: Editable, name: str) -> None:
        self._target, self._name = target, name

    def rows(self) -> Rows:
        rows = with_built_in(self._target.rows())
        return in_profile(rows, require(rows, self._name))

    def edit(self, plan: Plan, note: str) -> str:
        def layered(rows: Rows) -> list[Change]:
            seen = in_profile(rows, name := require(rows, self._name))
            refuse_stale(seen, changes := plan(seen))
            return as_layer(rows, name, changes)

        return self._target.edit(beside_built_in(layered), f"{note} in profile {self._name}")


def under_profile(target: Editable, name: str | None) -> Editable:
    return ProfileRows(target, name) if name and require(with_built_in(target.rows()), name) else target


def beside_built_in(plan: Plan) -> Plan:
    """Rows from before the built-in profiles get them with the first edit that may lean on them."""

    def whole(rows: Rows) -> list[Change]:
        added = {(each.table, each.key): each for each in missing_built_in(rows)}
        for each in plan(changed(rows, added.values())):
            added[each.table, each.key] = (
                Change(each.table, None, each.new) if (each.table, each.key) in added else each
            )
        return [each for each in added.values() if each.old != each.new]

    return whole


def creating(name: str, parent: str | None = None, description: str = "") -> Plan:
    def plan(rows: Rows) -> list[Change]:
        if (name,) in indexed(rows, "profile"):
            raise ConflictError(f"profile {shown(name)} already exists")
        return [put_row(rows, "profile", {"key": name, "parent": require(rows, parent), "description": description})]

    return beside_built_in(plan)


def deleting(name: str, agents: list[str]) -> Plan:
    """`agents` are those that have the profile."""

    def plan(rows: Rows) -> list[Change]:
        if not require(rows, name) or name in BUILT_IN:
            raise InputError(f"profile {shown(name)} is built in, and stays; it does nothing until it is picked")
        users = [
            *(f"the profile {row['key']}" for row in rows["profile"] if row["parent"] == name),
            *(f"the route {row['key']}" for row in rows["route"] if row["profile"] == name),
            *(f"the agent {agent}" for agent in agents),
        ]
        if users:
            raise ConflictError(f"profile {shown(name)} is used by {', '.join(users)}; change that first")
        return [
            Change("profile", indexed(rows, "profile")[name,], None),
            *(Change("profile_row", row, None) for row in own_rows(rows, name)),
            *(Change("model_choice", row, None) for row in rows["model_choice"] if row["profile"] == name),
            *(
                Change("regression_case", row, None)
                for row in rows["regression_case"]
                if row["body"].get("profile") == name
            ),
        ]

    return beside_built_in(plan)


def restoring(name: str, earlier: Rows) -> Plan:
    """One profile's own rows as they were, with all else left as it is."""

    def plan(rows: Rows) -> list[Change]:
        old = with_built_in(earlier)
        require(old, name)
        sides = [
            {"profile": [row for row in each["profile"] if row["key"] == name], "profile_row": own_rows(each, name)}
            for each in (rows, old)
        ]
        return changes_between(*sides)

    return beside_built_in(plan)


def listed(rows: Rows) -> list[dict[str, Any]]:
    rows = with_built_in(rows)
    return [
        {
            "name": row["key"],
            "from": row["parent"] or None,
            "built_in": row["key"] in BUILT_IN,
            "rows": len(own_rows(rows, row["key"])),
            "description": row["description"],
        }
        for row in rows["profile"]
    ]


def differences(rows: Rows, name: str) -> list[Change]:
    """What the profile's own rows do to the policy that it is made from."""
    rows = with_built_in(rows)
    if not require(rows, name):
        return []
    return changes_between(in_profile(rows, indexed(rows, "profile")[name,]["parent"]), in_profile(rows, name))
