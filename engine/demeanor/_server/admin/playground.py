"""Try a turn and a reply on the live policy or the draft, and teach what was misread. Trying stores nothing."""

import re
from dataclasses import asdict
from typing import Any

from anyio import from_thread
from starlette.datastructures import Headers

from demeanor._brain.client import model_names
from demeanor._brain.directive import directed, last_user_index
from demeanor._brain.wire import OPENAI
from demeanor._character.profile import Party
from demeanor._check.lens import Lens
from demeanor._check.repair import Repair
from demeanor._decide.explain import explained
from demeanor._errors import DemeanorError, InputError, UpstreamError
from demeanor._files.json_ import parse_json
from demeanor._messages import spoken
from demeanor._policy.compiled import Policy
from demeanor._server.admin.visit import Answer, Page, Routes, Visit
from demeanor._server.responses import status_of
from demeanor._vocabulary import POSTURES

Messages = list[dict[str, str]]

_FIELDS = ("turn", "user", "agent", "policy", "reply", "model")
_SPEAKER = re.compile(r"^[ \t]*(user|assistant|system)[ \t]*:[ \t]*", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r'\s*[\[{].*"role"\s*:', re.DOTALL)
_CASE_NAME = 60


def conversation(pasted: str) -> tuple[Messages, str]:
    """The messages up to the user's last, and any reply after it: from JSON, labelled lines or one plain turn."""
    given: Any = [{"role": "user", "content": pasted.strip()}]
    if _JSON.match(pasted):
        given = parse_json(pasted, "the conversation")
        given = given.get("messages", [given]) if isinstance(given, dict) else given
    elif _SPEAKER.match(pasted.strip()):
        parts = _SPEAKER.split(pasted.strip())[1:]
        given = [{"role": role, "content": text.strip()} for role, text in zip(parts[::2], parts[1::2], strict=True)]
    messages = [{"role": each.role, "content": each.text} for each in spoken(given, "the conversation")]
    last = last_user_index(messages)
    if last is None or not messages[last]["content"]:
        raise InputError("type what the user said")
    return messages[: last + 1], "\n\n".join(each["content"] for each in messages[last + 1 :])


def _blank(visit: Visit) -> Answer:
    asked = dict.fromkeys(_FIELDS, "") | {name: visit.query.get(name, "") for name in ("user", "agent")}
    return Page("playground.html", {"asked": asked})


def _try(visit: Visit) -> Answer:
    asked = {name: visit.field(name) for name in _FIELDS}
    values: dict[str, Any] = {"asked": asked}
    try:
        messages, pasted_reply = conversation(asked["turn"])
        text, user, agent = messages[-1]["content"], asked["user"].strip() or None, asked["agent"].strip() or None
        if notice := _stage(visit, messages, user, agent):
            values["notice"], asked["policy"] = notice, "draft"
        revision = visit.draft.revision() if asked["policy"] == "draft" else visit.engine._live.current()
        decision = visit.engine._turns.decide(text, messages[:-1], user, agent, revision=revision)
        contract, policy = decision.contract, revision.policy
        values |= {
            "text": text,
            "earlier": len(messages) - 1,
            "contract": contract.to_dict(),
            "why": explained(decision, text)["explanation"],
            "policy": policy,
            "teachable": _teachable(policy),
        }
        action = visit.field("action")
        if action == "generate":
            party = Party("user", user) if user else None
            persona = visit.engine._minds.persona(agent, text, party, policy) if agent else ""
            asked["reply"] = _ask(visit, asked, directed(messages, contract.directive, policy, persona) or messages)
        if reply := asked["reply"] if asked["reply"].strip() else pasted_reply:
            repair = Repair(reply, Lens(revision, contract))
            while action in ("generate", "rewrite") and (request := repair.request()):
                repair.offer(_ask(visit, asked, request))
            values |= {"reply": reply, "repair": asdict(repair.result())}
    except DemeanorError as error:
        return Page("playground.html", {**values, "error": error}, status_of(error))
    return Page("playground.html", values)


def _stage(visit: Visit, messages: Messages, user: str | None, agent: str | None) -> str | None:
    """Do what the pressed button asks of the draft, and say what was done."""
    text = messages[-1]["content"]
    if signal := visit.field("teach") or visit.field("counter"):
        visit.draft.teach(signal, text, counter=not visit.field("teach"))
        return f"The draft now reads this turn as {'' if visit.field('teach') else 'not '}{signal.replace('_', ' ')}."
    if visit.field("action") != "case":
        return None
    # A case names no user, so it takes along what they prefer today.
    leanings = visit.engine._preferences.of(user, visit.engine._live.policy()) if user else {}
    setting = {"history": messages[:-1], "agent": agent, "preferences": {k: vars(v) for k, v in leanings.items()}}
    body = {"text": text, **{k: v for k, v in setting.items() if v}, "expect": {"posture": visit.field("expect")}}
    visit.draft.save_case(visit.field("name").strip() or " ".join(text.split())[:_CASE_NAME].strip(), body)
    return f"The draft now has a case that expects this turn to be {visit.field('expect')}."


def _teachable(policy: Policy) -> dict[str, list[dict[str, Any]]]:
    """The signals that learn from examples, under the posture that each votes for most, or else under ''."""
    groups: dict[str, list[dict[str, Any]]] = {name: [] for name in (*POSTURES, "")}
    for key, signal in policy.signals.items():
        if signal["family"]:
            votes = [vote for vote in policy.where("posture_vote", "signal", key) if vote["weight"] > 0]
            groups[max(votes, key=lambda vote: vote["weight"])["posture"] if votes else ""].append(signal)
    return {name: signals for name, signals in groups.items() if signals}


def _ask(visit: Visit, asked: dict[str, str], messages: Any) -> str:
    upstream = visit.upstream
    asked["model"] = asked["model"].strip() or next(iter(model_names(upstream.address)), "")
    if not asked["model"]:
        raise InputError("the model server lists no models; type a model's name")
    request = {"model": asked["model"], "messages": messages, "stream": False}
    parts = OPENAI.parts(from_thread.run(upstream.ask, OPENAI, upstream.headers(Headers()), request))
    if not parts or not parts[0].text:
        raise UpstreamError("the model server's reply has no text")
    return parts[0].text


ROUTES: Routes = [("GET", "/playground", _blank), ("POST", "/playground", _try)]
