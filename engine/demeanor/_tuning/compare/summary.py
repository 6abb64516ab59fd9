"""The figures in words and tables, which the terminal and the page both show."""

from collections.abc import Sequence
from dataclasses import dataclass

from demeanor._tuning.compare.figures import POOR, RIVALS, Figures
from demeanor._tuning.compare.trials import BARE, DEMEANOR, FIXED, WAYS

NAMES = {BARE: "Bare", FIXED: "Fixed prompt", DEMEANOR: "Demeanor"}


@dataclass(frozen=True)
class Section:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    notes: Sequence[str] = ()


def headline(report: Figures) -> str:
    part = "" if report["turns"] == report["given"] else f"{report['turns']:,} of "
    turns = f"{part}{report['given']:,} turn{'s' * (report['given'] != 1)}"
    return f"{report['model']} on {turns}, with policy revision {report['revision']}"


def sections(report: Figures) -> list[Section]:
    if not report["turns"]:
        return []
    found = [_costs(report), _rules(report)]
    found += [_scores(report), _scores_by_posture(report)] if report["judged"] else [_broken_by_posture(report)]
    return [section for section in found if section.rows]


def caveats(report: Figures) -> list[str]:
    """What the figures leave out."""
    notes = []
    if lacking := report["given"] - report["turns"]:
        notes.append(f"Turns left out because a call failed: {lacking:,}.")
    if report["unparsable"]:
        notes.append(
            f"Unparsable verdicts, left out of the scores: {report['unparsable']:,}. "
            "The results file has the judge's words, and --redo judge asks again."
        )
    return notes


def _costs(report: Figures) -> Section:
    rows = [
        (
            NAMES[way],
            f"{each['broken']} ({each['broken'] / report['turns']:.0%})",
            f"{each['words']:.0f}",
            each["cut_off"],
            each["calls"],
            f"{each['seconds']:.2f}",
            f"{each['added_seconds']:.2f}",
        )
        for way, each in report["ways"].items()
    ]
    again = report["second_calls"]
    notes = [
        "Words and seconds are means. Added seconds are those outside the first model call.",
        f"Turns with a second call: {again['turns']} ({again['share']:.0%}), of which {again['mended']} ended mended.",
    ]
    headers = ("Way", "Break a rule", "Words", "Cut off", "Model calls", "Seconds", "Added seconds")
    return Section("Replies", headers, rows, notes)


def _rules(report: Figures) -> Section:
    counts = [report["ways"][way]["rules"] for way in WAYS]
    rows = [(rule, *(each.get(rule, 0) for each in counts)) for rule in {rule for each in counts for rule in each}]
    rows.sort(key=lambda row: (-sum(row[1:]), row[0]))
    return Section("Replies that break each rule", ("Rule", *NAMES.values()), rows)


def _broken_by_posture(report: Figures) -> Section:
    rows = [
        (posture, group["turns"], *(group["ways"][way]["broken"] for way in WAYS))
        for posture, group in report["postures"].items()
    ]
    return Section("Replies that break a rule, by posture", ("Posture", "Turns", *NAMES.values()), rows)


def _scores(report: Figures) -> Section:
    rows = []
    for way, each in report["ways"].items():
        wins = report["wins"].get(way)
        record = f"{wins['won']}-{wins['tied']}-{wins['lost']}" if wins else ""
        rows.append((NAMES[way], f"{each['mean_score']:.1f}", f"{each['poor_share']:.0%}", _rate(wins), record))
    headers = ("Way", "Mean score", f"{POOR} or less", "Demeanor wins", "Won-tied-lost")
    note = "Scores are a model's judgement, from 1 to 10. A tie is half a win, and the ranges are 95% intervals."
    return Section(f"Judged by {report['judge']}: {report['judged']:,} of {report['turns']:,}", headers, rows, [note])


def _scores_by_posture(report: Figures) -> Section:
    rows = [
        (
            posture,
            group["judged"],
            *(f"{group['ways'][way]['mean_score']:.1f}" for way in WAYS),
            *(_rate(group["wins"][rival]) for rival in RIVALS),
        )
        for posture, group in report["postures"].items()
        if group["judged"]
    ]
    headers = ("Posture", "Turns", *NAMES.values(), *(f"Wins against {rival}" for rival in RIVALS))
    return Section("Mean scores and wins, by posture", headers, rows)


def _rate(wins: Figures | None) -> str:
    if not wins:
        return ""
    low, high = wins["interval"]
    return f"{wins['rate']:.0%} ({100 * low:.0f}–{high:.0%})"
