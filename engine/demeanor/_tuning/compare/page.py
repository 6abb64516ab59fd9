"""One self-contained page: the replies side by side, a blind vote, and the figures."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from jinja2 import Environment, StrictUndefined

from demeanor._text.fold import encodable
from demeanor._tuning.compare.figures import Figures
from demeanor._tuning.compare.judge import shuffled_ways
from demeanor._tuning.compare.results import key_of
from demeanor._tuning.compare.run import Outcome
from demeanor._tuning.compare.summary import NAMES, caveats, headline, sections
from demeanor._tuning.compare.trials import DATA, WAYS


def page(report: Figures, outcomes: Sequence[Outcome], seed: int) -> str:
    template, style, script = ((DATA / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js"))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    text = environment.from_string(template).render(
        headline=headline(report),
        caveats=caveats(report),
        sections=sections(report),
        names=NAMES,
        turns=[_turn(each, seed) for each in outcomes if each.is_complete],
        style=style,
        script=script,
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return encodable(text)


def _turn(outcome: Outcome, seed: int) -> dict[str, Any]:
    trial, texts = outcome.trial, {way: outcome.replies[way]["reply"] for way in WAYS}
    replies = [
        {
            "way": way,
            "text": texts[way],
            "same": [other for other in WAYS if texts[other] == texts[way]],  # a vote for one is a vote for each
            "cut_off": outcome.replies[way]["cut_off"],
            "calls": outcome.replies[way]["calls"],
            "broken": outcome.broken[way],
            "score": outcome.scores[way] if outcome.scores else None,
        }
        for way in shuffled_ways(trial, ("page", seed))  # not the judge's order, or both would share its bias
    ]
    return {
        "id": key_of(trial.conversation, texts),  # a vote lasts as long as the replies that it is about
        "conversation": trial.conversation,
        "posture": trial.posture,
        "read_as": trial.turn.contract.posture,
        "replies": replies,
    }
