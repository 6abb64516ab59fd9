"""`demeanor audit`."""

from contextlib import ExitStack
from pathlib import Path

import click

from demeanor._cli.options import profile_option
from demeanor._cli.terminal import json_option, notify, open_services, print_json, safe


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--html", metavar="FILE", help="Also write the report as one page, with charts.")
@click.option("--sqlite", metavar="FILE", help="Also write conversations, turns and violations to this SQLite file.")
@click.option("--save-turns", metavar="FILE", help="Also write the turns, as JSON Lines for `compare` and `eval`.")
@profile_option
@json_option
def audit(
    files: tuple[str, ...], html: str | None, sqlite: str | None, save_turns: str | None, profile: str | None,
    as_json: bool,
) -> None:  # fmt: skip
    """Show how a model talks in your saved chats.

    FILE is an export of ChatGPT, Claude or Open WebUI, ShareGPT or OpenAI-style JSON, a SillyTavern chat, or the
    logs.db of llm; or a zip or a folder of them. No model is called, and nothing is stored in the database.
    It exits 0 even if replies break rules.
    """
    from demeanor._cli.audit_view import show_audit
    from demeanor._store.schema import connect
    from demeanor._tuning.audit import run
    from demeanor._tuning.audit.files import SavedTurns, refuse_bad_outputs, replacing
    from demeanor._tuning.audit.page import page

    named = click.get_current_context().find_root().obj
    db = connect(named)
    policy_file = str(Path(db.location).resolve()) if db.dialect == "sqlite" else None
    written = {"--html": html, "--sqlite": sqlite, "--save-turns": save_turns}
    refuse_bad_outputs(written, files, policy_file)
    run.refuse_unreadable(files)
    with ExitStack() as stack:
        page_file = stack.enter_context(replacing(html)) if html else None
        saved = SavedTurns(stack.enter_context(replacing(save_turns))) if save_turns else None
        outputs: list[run.Output] = [saved] if saved else []
        if sqlite:  # entered last, so that the other files take their names only once it is committed
            from demeanor._tuning.audit.tables import opened

            outputs.append(stack.enter_context(opened(sqlite)))
        report = run.audit(open_services(), files, outputs, profile=profile, db=named and (policy_file or db.location))
        if page_file:
            page_file.write(page(report, safe).encode())
    if as_json:
        print_json(report)
    else:
        show_audit(report, has_page=bool(html))
    if names := [name for name in written.values() if name]:
        notify(f"Wrote {', '.join(names)}, with private text from the chats.")
    if saved and saved.count < report["turns"]:
        notify(f"{save_turns} has the first {saved.count:,} of {report['turns']:,} turns; `eval` reads no larger file.")
