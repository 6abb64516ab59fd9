"""Try a turn and a reply on the live policy or the draft, and teach what was misread. Trying stores nothing."""

import re
from dataclasses import asdict
from typing import Any

from anyio import from_thread
from starlette.datastructures import Headers

from demeanor._brain.client import model_names
from demeanor._check.results import RepairResult
from demeanor._errors import DemeanorError, InputError, UpstreamError
from demeanor._files.json_ import parse_json
from demeanor._messages import as_messages, host_texts, last_user_index, listed, spoken
from demeanor._policy.compiled import Policy
from demeanor._runtime.editor import RowEditor
from demeanor._server.admin.visit import Answer, Page, Routes, Visit
from demeanor._server.responses import status_of
from demeanor._turn.request import Request
from demeanor._turn.steps import Ask, run
from demeanor._turn.turn import Turn
from demeanor._vocabulary import POSTURES
from demeanor._wire.openai import OPENAI

Messages = list[dict[str, str]]

_FIELDS = ("turn", "user", "agent", "policy", "reply", "model")
_SPEAKER = re.compile(r"^[ \t]*(user|assistant|system|developer)[ \t]*:[ \t]*", re.IGNORECASE | re.MULTILINE)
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
    messages = as_messages(host_texts(listed(given, "the conversation")), spoken(given, "the conversation"))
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
        user, agent = asked["user"].strip() or None, asked["agent"].strip() or None
        if notice := _stage(visit, messages, user, agent):
            values["notice"], asked["policy"] = notice, "draft"
        revision = visit.draft.revision() if asked["policy"] == "draft" else visit.services.revisions.current()
        action = visit.field("action")
        request = Request(messages=messages, user=user, agent=agent)
        turn, policy = visit.services.turns.begin(request, revision), revision.policy
        values |= {
            "text": turn.text,
            "earlier": len(messages) - 1,
            "contract": turn.contract.to_dict(),
            "why": turn.explained()["explanation"],
            "policy": policy,
            "teachable": _teachable(policy),
        }
        turn.direct(visit.services.states)
        if action == "generate":
            asked["reply"] = _ask(visit, asked, turn.messages)
        if reply := asked["reply"] if asked["reply"].strip() else pasted_reply:
            result = turn.repair(reply)
            if action in ("generate", "rewrite"):
                result = _mended(visit, asked, turn, reply) or result
            values |= {"reply": reply, "repair": asdict(result)}
    except DemeanorError as error:
        return Page("playground.html", {**values, "error": error}, status_of(error))
    return Page("playground.html", values)


def _mended(visit: Visit, asked: dict[str, str], turn: Turn, reply: str) -> RepairResult | None:
    """Unlike a chat, the page shows why the model failed."""
    failures = []

    def answer(ask: Ask) -> str:
        try:
            return _ask(visit, asked, ask.messages)
        except UpstreamError as error:
            failures.append(error)
            raise

    turn.result = None
    run(turn.mend(reply), answer)
    if failures:
        raise failures[0]
    return turn.result if isinstance(turn.result, RepairResult) else None


def _stage(visit: Visit, messages: Messages, user: str | None, agent: str | None) -> str | None:
    """Do what the pressed button asks of the draft, and say what was done."""
    text = messages[-1]["content"]
    if signal := visit.field("teach") or visit.field("counter"):
        RowEditor(visit.draft).teach(signal, text, counter=not visit.field("teach"))
        return f"The draft now reads this turn as {'' if visit.field('teach') else 'not '}{signal.replace('_', ' ')}."
    if visit.field("action") != "case":
        return None
    # A case names no user, so it takes along what they prefer today.
    leanings = visit.services.preferences.of(user, visit.services.revisions.policy()) if user else {}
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
    request = OPENAI.request(asked["model"], messages, {}, stream=False)
    if text := OPENAI.text(from_thread.run(upstream.send, OPENAI, upstream.headers(Headers()), request)):
        return text
    raise UpstreamError("the model server's reply has no text")


ROUTES: Routes = [("GET", "/playground", _blank), ("POST", "/playground", _try)]
