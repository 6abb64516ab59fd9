"""`demeanor report`."""

from collections.abc import Mapping
from typing import Any

import click

from demeanor._cli.terminal import console, json_option, open_engine, print_json, say, table
from demeanor._errors import InputError

_BAR = 30


@click.command()
@click.argument("contract_id", required=False)
@click.option("--days", type=click.IntRange(1, 36500), help="Only the last so many days.")
@click.option("--model", help="Only this model.")
@click.option("--revision", help="Only this revision.")
@click.option("--recent", type=click.IntRange(1, 100_000), metavar="N", help="List the last N turns instead.")
@click.option("--cause", type=click.Choice(["misread", "policy", "model"]), help="List the bad turns with this cause.")
@click.option("--csv", "csv_file", metavar="FILE", help="Write every turn as CSV (- for standard output).")
@json_option
def report(
    contract_id: str | None, days: int | None, model: str | None, revision: str | None, recent: int | None,
    cause: str | None, csv_file: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Summarise the recorded turns, or show the record of one."""
    from demeanor._tuning import report as reporting

    engine = open_engine()
    revision = revision and engine._live.store.snapshot(revision).revision
    found: Any
    if csv_file:
        try:
            with click.open_file(csv_file, "wb") as file:
                file.writelines(text.encode() for text in reporting.csv_lines(engine, days, model, revision))
        except OSError as error:
            raise InputError(f"cannot write {csv_file}: {error.strerror}") from error
        return
    if contract_id:
        found, show = engine._telemetry.turn(contract_id), _show_turn
    elif recent or cause:
        found, show = reporting.recent_turns(engine, recent or 20, cause=cause), _show_turns
    else:
        found, show = reporting.report(engine, days, model, revision), _show_report
    (print_json if as_json else show)(found)


def _show_turn(found: Any) -> None:
    def plain(value: Any) -> Any:
        items = [f"{key} {each}" for key, each in value.items()] if isinstance(value, dict) else value
        return ", ".join(items) if isinstance(items, list) else value

    console().print(table(("Field", "Value"), [(name, plain(value)) for name, value in found.items()]))


def _show_turns(found: Any) -> None:
    columns = ("at", "contract_id", "posture", "model", "status", "feedback", "cause")
    console().print(
        table(("At", "Contract", *map(str.title, columns[2:])), [[row[name] for name in columns] for row in found])
    )


def _percent(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.1%}"


def _summary(figures: Mapping[str, Any]) -> list[object]:
    rates = (_percent(figures[name]) for name in ("violation_rate", "repair_rate", "repair_success"))
    times = (
        "" if (each := figures[name])["median"] is None else f"{each['median']:g} / {each['p95']:g}"
        for name in ("repair_ms", "latency_ms")
    )
    return [f"{figures['turns']:,}", *rates, *times, f"{figures['feedback']['up']} / {figures['feedback']['down']}"]


def _show_report(found: Any) -> None:
    from demeanor._tuning.report import CAUSES

    if not found["turns"]:
        say("No turns are recorded. `serve`, `chat`, the Brain and `score --record` record them.")
        return
    headers = ("Turns", "Broke a rule", "Repair tried", "Repair worked", "Repair ms", "Turn ms", "Up / down")
    most = max(found["postures"].values())
    models = list(found["by_model"].values())
    sections = [
        table(headers, [_summary(found)], "All turns (times are the median and the 95th percentile)"),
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
            table((part.title(), *headers), [(name, *_summary(each)) for name, each in found[f"by_{part}"].items()])
            for part in ("model", "revision", "day")
        ),
    ]
    for section in sections:
        if section.row_count:
            console().print(section)
            say()
