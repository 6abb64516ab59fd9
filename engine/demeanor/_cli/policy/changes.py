"""Changes to policy rows, for people."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from demeanor._cli.terminal import say


def show_changes(changes: Sequence[Mapping[str, Any]], if_none: str = "No difference.") -> None:
    from demeanor._policy.edits import altered_values
    from demeanor._policy.rows import key_of
    from demeanor._policy.tables import TABLES

    for change in changes:
        sign = "~" if change["old"] and change["new"] else "+" if change["new"] else "-"
        key = key_of(TABLES[change["table"]], change["new"] or change["old"] or defaultdict(lambda: "*"))
        say(f"{sign} {change['table']}[{', '.join(key)}]  {change.get('at', '')}".rstrip())
        for name, old, new in altered_values(change):
            shown = [
                json.dumps(value, ensure_ascii=False) for value, side in ((old, "old"), (new, "new")) if change[side]
            ]
            say(f"    {name}: {' -> '.join(shown)}")
    if not changes:
        say(if_none)
