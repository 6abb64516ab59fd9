"""A model scores one turn's replies, shuffled and unnamed."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from string import Template, ascii_uppercase

from demeanor._errors import UpstreamError
from demeanor._text.fold import encodable
from demeanor._tuning.compare.model import Model
from demeanor._tuning.compare.results import VERDICT, Result, key_of
from demeanor._tuning.compare.trials import DATA, WAYS, Trial
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

LOWEST, HIGHEST = 1, 10

_OBJECT = re.compile(r"\{[^{}]*\}")
_REASONING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Ballot:
    trial: Trial
    request: Json
    labels: Mapping[str, str]  # by way

    @property
    def key(self) -> str:
        return key_of(VERDICT, self.request, self.labels)


def shuffled_ways(trial: Trial, seed: object) -> list[str]:
    """A turn's order does not depend on the turns around it."""
    return random.Random(key_of(seed, trial.conversation)).sample(WAYS, len(WAYS))


def ballot_for(trial: Trial, replies: Mapping[str, Result], judge: Model, seed: int) -> Ballot:
    """Replies that are the same are shown once, so that they tie."""
    shown = {way: {"text": replies[way]["reply"], "cut_off": replies[way]["cut_off"]} for way in WAYS}
    labelled: dict[str, Json] = {}
    labels = {}
    for way in shuffled_ways(trial, seed):
        same = (label for label, reply in labelled.items() if reply == shown[way])
        labels[way] = next(same, ascii_uppercase[len(labelled)])
        labelled[labels[way]] = shown[way]
    prompt = _template().substitute(
        material=json.dumps({"conversation": trial.conversation, "replies": labelled}, ensure_ascii=False, indent=1),
        form="{" + ", ".join(f'"{label}": _' for label in labelled) + "}",
    )
    return Ballot(trial, judge.request([{"role": "user", "content": encodable(prompt)}]), labels)


async def get_verdict(ballot: Ballot, judge: Model) -> Result:
    result = {"key": ballot.key, "kind": VERDICT, "turn": ballot.trial.line, "judge": judge.name}
    try:
        body = await judge.client.asend(ballot.request)
        OPENAI.message(body)
    except UpstreamError as error:
        return result | {"status": "failed", "error": str(error)}
    answer = OPENAI.text(body)
    scores = scores_in(answer, ballot.labels)
    status = "scored" if scores else "unparsable"
    return result | {"labels": ballot.labels, "answer": answer, "scores": scores, "status": status, "error": None}


def scores_in(answer: str, labels: Mapping[str, str]) -> dict[str, float] | None:
    """By way. The answer must score every reply, on the scale, and in one way only."""
    found = []
    for candidate in _OBJECT.findall(_REASONING.sub("", answer)):
        try:
            pairs = json.loads(candidate, object_pairs_hook=list)
        except (ValueError, RecursionError):
            continue
        if sorted(label for label, _ in pairs) == sorted(set(labels.values())):
            found.append(dict(pairs))
    if not found or any(each != found[0] for each in found) or not _on_the_scale([*found[0].values()]):
        return None
    return {way: found[0][label] for way, label in sorted(labels.items())}


def _on_the_scale(scores: Sequence[object]) -> bool:
    return all(
        isinstance(score, int | float) and not isinstance(score, bool) and LOWEST <= score <= HIGHEST
        for score in scores
    )


@cache
def _template() -> Template:
    return Template((DATA / "judge.txt").read_text(encoding="utf-8"))
