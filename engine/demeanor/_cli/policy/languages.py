"""`demeanor policy languages`."""

import click

from demeanor._cli.policy.editing import report_edit
from demeanor._cli.terminal import json_option, open_services, say


@click.command()
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
@json_option
def languages(state: str, as_json: bool) -> None:
    """Read turns in other languages than English, or stop. The first `on` fetches an encoder of about 480 MB."""
    from demeanor._policy.tables import SIGNALS
    from demeanor._runtime.editor import RowEditor

    services = open_services()
    revisions = services.revisions
    if state == "on":  # first, so that a failed download changes nothing
        revisions.compiler.multilingual_encoder(revisions.policy())
    RowEditor(services.live_rows).configure(f"{SIGNALS}.other_languages.enabled", state == "on")
    revisions.refresh()
    report_edit(services, as_json=as_json)
    if not as_json:
        say(f"Other languages are {state}.")
