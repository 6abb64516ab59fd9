"""The rows as one agent sees them. No override can touch a clamp, a humor gate or a heavy signal's own matches."""

from collections.abc import Sequence

from demeanor._policy.rows import Change, Rows, changed, make_row
from demeanor._policy.tables import TABLES

# Each table of overrides, and the table whose rows it stands in for.
OVERRIDES = {
    "agent_posture_target": "posture_target",
    "agent_contract_rule": "contract_rule",
    "agent_signal_phrase": "signal_phrase",
    "agent_style_phrase": "style_phrase",
}


def overridden(rows: Rows, scopes: Sequence[str], *, clamped: bool) -> Rows:
    """In a turn that is `clamped`, no shared row is taken away."""
    changes = []
    for scope in scopes:
        for source, target in OVERRIDES.items():
            for override in (row for row in rows[source] if row["agent"] == scope):
                if clamped and not override.get("enabled", 1):
                    continue
                row = make_row(
                    TABLES[target], {key: value for key, value in override.items() if key in TABLES[target].columns}
                )
                if target == "contract_rule":
                    row["key"] = f"agent:{row['key']}"
                changes.append(Change(target, row, row if override.get("enabled", 1) else None))
    return changed(rows, changes)
