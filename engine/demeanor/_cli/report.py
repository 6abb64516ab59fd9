"""`demeanor report`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import click

from demeanor._cli.terminal import console, json_option, open_services, print_json, record_table, safe, say, table
from demeanor._errors import InputError

if TYPE_CHECKING:
    from demeanor._policy.compiled import Policy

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
    type=click.Choice(["misread", "policy", "model", "undirected", "upstream", "fault"]),
    help="List the last bad turns with this cause instead.",
)
@click.option("--rule", metavar="NAME", help="List the last turns that broke this rule instead.")
@click.option("--csv", "csv_file", metavar="FILE", help="Write the turns as CSV instead (- for standard output).")
@json_option
def report(
    contract_id: str | None, days: int | None, model: str | None, revision: str | None, recent: int | None,
    cause: str | None, rule: str | None, csv_file: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Summarise the recorded turns, or show one."""
    from demeanor._tuning import report as reporting

    if sum(map(bool, (contract_id, recent, csv_file))) > 1:
        raise click.UsageError("give only one of CONTRACT_ID, --csv and --recent")
    if contract_id and (days or model or revision or cause or rule):
        raise click.UsageError("--days, --model, --revision, --cause and --rule do not apply to one turn")
    if csv_file and as_json:
        raise click.UsageError("give either --csv or --json")
    services = open_services()
    revision = revision and services.store.snapshot(revision).revision
    filters = {"days": days, "model": model, "revision": revision, "cause": cause, "rule": rule}
    if csv_file:
        _write(csv_file, reporting.csv_lines(services, **filters))
    elif contract_id and as_json:
        print_json(services.telemetry.turn(contract_id))
    elif contract_id:
        _show_turn(services.telemetry.turn(contract_id), services.revisions.policy())
    elif recent or cause or rule:
        turns = reporting.recent_turns(services, recent or _RECENT, None, **filters)
        (print_json if as_json else _show_turns)(turns)
    else:
        (print_json if as_json else _show_report)(reporting.report(services, days, model, revision))


def _write(path: str, lines: Iterable[str]) -> None:
    try:
        with click.open_file(path, "wb") as file:
            file.writelines(safe(line).encode() for line in lines)
            file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _show_turn(found: Any, policy: "Policy") -> None:
    from demeanor._tuning.diagnosis import diagnosed

    def plain(value: Any) -> Any:
        items = [f"{key} {each}" for key, each in value.items()] if isinstance(value, dict) else value
        return ", ".join(items) if isinstance(items, list) else value

    diagnosis = diagnosed(found, policy)
    fields = {**found, "cause": diagnosis and diagnosis.cause}
    console().print(table(("Field", "Value"), [(name, plain(value)) for name, value in fields.items()]))
    if diagnosis:
        say(f"\n{diagnosis.title}. {diagnosis.advice}")
        for name, *key in diagnosis.rows:
            say(f"  {name}[{', '.join(key)}]" if key else f"  {name}")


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
            [(CAUSES.get(cause, cause), count, f"--cause {cause}") for cause, count in found["causes"].items()],
        ),
        table(
            ("Posture", "Share", ""),
            [
                (name, _percent(count / found["turns"]), "━" * round(_BAR * count / most))
                for name, count in found["postures"].items()
            ],
        ),
        table(
            ("Rule", "Turns", "Broken", "Left broken", *(name or "(no model)" for name in found["by_model"])),
            [
                (
                    rule,
                    f"{each['violations']:,} of {each['checked']:,}",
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
