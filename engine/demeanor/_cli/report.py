"""`demeanor report`."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from demeanor._cli.terminal import console, json_option, open_services, print_json, record_table, say, table
from demeanor._errors import InputError

_BAR = 30
_RECENT = 20


@click.command()
@click.argument("contract_id", required=False)
@click.option("--days", type=click.IntRange(1, 36500), metavar="N", help="Only the last N days.")
@click.option("--model", metavar="NAME", help="Only this model.")
@click.option("--revision", metavar="REVISION", help="Only this revision.")
@click.option("--recent", type=click.IntRange(1, 100_000), metavar="N", help="List the last N turns instead.")
@click.option(
    "--cause",
    type=click.Choice(["misread", "policy", "model"]),
    help="List the last bad turns with this cause instead.",
)
@click.option("--csv", "csv_file", metavar="FILE", help="Write the turns as CSV instead (- for standard output).")
@json_option
def report(
    contract_id: str | None, days: int | None, model: str | None, revision: str | None, recent: int | None,
    cause: str | None, csv_file: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Summarise the recorded turns, or show one."""
    from demeanor._tuning import report as reporting

    listing, filtered = recent or cause, days or model or revision
    if sum(map(bool, (contract_id, listing, csv_file))) > 1:
        raise click.UsageError("give only one of CONTRACT_ID, --csv, and --recent or --cause")
    if filtered and (contract_id or listing):
        raise click.UsageError("--days, --model and --revision apply only to the summary and to --csv")
    if csv_file and as_json:
        raise click.UsageError("give either --csv or --json")
    services = open_services()
    revision = revision and services.store.snapshot(revision).revision
    if csv_file:
        _write(csv_file, reporting.csv_lines(services, days, model, revision))
    elif contract_id:
        (print_json if as_json else _show_turn)(services.telemetry.turn(contract_id))
    elif listing:
        (print_json if as_json else _show_turns)(reporting.recent_turns(services, recent or _RECENT, cause=cause))
    else:
        (print_json if as_json else _show_report)(reporting.report(services, days, model, revision))


def _write(path: str, lines: Iterable[str]) -> None:
    try:
        with click.open_file(path, "wb") as file:
            file.writelines(line.encode() for line in lines)
            file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _show_turn(found: Any) -> None:
    def plain(value: Any) -> Any:
        items = [f"{key} {each}" for key, each in value.items()] if isinstance(value, dict) else value
        return ", ".join(items) if isinstance(items, list) else value

    console().print(table(("Field", "Value"), [(name, plain(value)) for name, value in found.items()]))


def _show_turns(found: Any) -> None:
    if found:
        console().print(record_table(("at", "contract_id", "posture", "model", "status", "feedback", "cause"), found))
    else:
        say("No such turns are recorded.")


def _percent(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.1%}"


def _summary(figures: Mapping[str, Any]) -> list[object]:
    rates = (_percent(figures[name]) for name in ("violation_rate", "repair_rate", "repair_success"))
    times = (
        "" if (each := figures[name])["median"] is None else f"{each['median']:g}/{each['p95']:g}"
        for name in ("repair_ms", "latency_ms")
    )
    return [f"{figures['turns']:,}", *rates, *times, f"{figures['feedback']['up']}/{figures['feedback']['down']}"]


def _show_report(found: Any) -> None:
    from demeanor._tuning.report import CAUSES

    if not found["turns"]:
        say("No turns are recorded. `serve`, `chat`, the Brain and `score --record` record them.")
        return
    headers = ("Turns", "Broke a rule", "Repair tried", "Repair worked", "Repair ms", "Turn ms", "Up/down")
    most = max(found["postures"].values())
    models = list(found["by_model"].values())
    sections = [
        table(headers, [_summary(found)], "All turns (times are median/95th percentile)"),
        table(
            ("Why turns went badly", "Turns", "List them"),
            [(text, found["causes"][cause], f"--cause {cause}") for cause, text in CAUSES.items()],
        ),
        table(
            ("Posture", "Share", ""),
            [
                (name, _percent(count / found["turns"]), "━" * round(_BAR * count / most))
                for name, count in found["postures"].items()
            ],
        ),
        table(
            ("Rule", "Broken", "Left broken", *(name or "(no model)" for name in found["by_model"])),
            [
                (
                    rule,
                    _percent(each["violation_rate"]),
                    each["unresolved"],
                    *(_percent(one["rules"].get(rule, {}).get("violation_rate")) for one in models),
                )
                for rule, each in found["rules"].items()
            ],
        ),
        table(("Feedback reason", "Turns"), list(found["feedback_reasons"].items())),
        table(("Fault", "Turns"), list(found["faults"].items())),
        *(
            table(
                (part.title(), *headers),
                [(name or f"(no {part})", *_summary(each)) for name, each in found[f"by_{part}"].items()],
            )
            for part in ("model", "revision", "day")
        ),
    ]
    for section in sections:
        if section.rows:
            console().print(section)
            say()
