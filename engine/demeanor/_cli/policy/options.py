"""What several `policy` commands take."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from demeanor._runtime.editing import Editable
    from demeanor._services import Services

draft_option = click.option("--draft", is_flag=True, help="Put the edit in the draft, not in the live policy.")
merge_option = click.option("--merge", is_flag=True, help="Add the file's rows, and remove none.")


def edit_target(services: "Services", draft: bool, profile: str | None = None, *, sparing: bool = False) -> "Editable":
    """Where --draft and --profile send an edit. `sparing` leaves the draft's pending edits alone."""
    from demeanor._runtime.profile_editing import under_profile
    from demeanor._tuning.draft import Draft

    if not draft:
        return under_profile(services.live_rows, profile)
    return under_profile(Draft(services).importing() if sparing else Draft(services), profile)


def complete_name(ctx: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    """Tables and groups of settings, which are known without a database."""
    from demeanor._policy.tables import GROUPS, TABLES

    return [name for name in (*TABLES, *GROUPS) if name.startswith(start)]
