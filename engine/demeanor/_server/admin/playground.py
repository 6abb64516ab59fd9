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
from demeanor._runtime.profile_editing import listed as listed_profiles
from demeanor._runtime.profile_editing import under_profile
from demeanor._server.admin.visit import Answer, Page, Routes, Visit
from demeanor._server.responses import status_of
from demeanor._tuning.draft import CaseExistsError
from demeanor._tuning.teach import Lesson
from demeanor._turn.request import Request
from demeanor._turn.steps import Ask, run
from demeanor._turn.turn import Turn
from demeanor._vocabulary import POSTURES
from demeanor._wire.openai import OPENAI

Messages = list[dict[str, str]]

_FIELDS = ("turn", "user", "agent", "profile", "policy", "reply", "model")
_SPEAKER = re.compile(r"^[ \t]*(user|assistant|system|developer)[ \t]*:[ \t]*", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r'\s*[\[{].*"role"\s*:', re.DOTALL)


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
    asked = dict.fromkeys(_FIELDS, "") | {name: visit.query.get(name, "") for name in ("user", "agent", "profile")}
    return Page("playground.html", {"asked": asked, "profiles": listed_profiles(visit.draft.rows())})


def _try(visit: Visit) -> Answer:
    asked = {name: visit.field(name) for name in _FIELDS}
    case = {name: visit.field(name) for name in ("name", "expect")}
    values: dict[str, Any] = {"asked": asked, "case": case, "profiles": listed_profiles(visit.draft.rows())}
    try:
        messages, pasted_reply = conversation(asked["turn"])
        user, agent = asked["user"].strip() or None, asked["agent"].strip() or None
        profile = asked["profile"] or None
        request = Request(messages=messages, user=user, agent=agent, profile=profile)
        if visit.field("teach") or visit.field("counter"):
            values |= _teach(visit, messages[-1]["content"], profile)
        elif visit.field("action") == "case" or visit.field("replaces"):
            values |= _save_case(visit, messages, user, agent, profile)
        unpublished = profile and all(each["name"] != profile for each in listed_profiles(visit.draft.live().rows))
        if unpublished or "staged" in values or "untaught" in values:
            asked["policy"] = "draft"
        revision = visit.draft.revision() if asked["policy"] == "draft" else visit.services.revisions.current()
        action = visit.field("action")
        turn = visit.services.turns.begin(request, revision)
        policy = revision.in_profile(profile or "").policy
        values |= {
            "under": policy.profile,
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
        return Page(
            "playground.html", {**values, "failed" if "contract" in values else "error": error}, status_of(error)
        )
    return Page("playground.html", values, 409 if "existing" in values else 200)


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


def _teach(visit: Visit, text: str, profile: str | None) -> dict[str, Any]:
    lesson = Lesson(visit.field("teach") or visit.field("counter"), text, not visit.field("teach"), profile)
    RowEditor(under_profile(visit.draft, profile)).teach(lesson.signal, text, counter=lesson.counter)
    revision = visit.draft.revision()
    if obstacle := lesson.obstacle(revision, lesson.effect(visit.services, revision)):
        return {"untaught": f"the sentence is in the draft, but does not read as taught: {obstacle}"}
    meaning = "not " * lesson.counter + lesson.signal.replace("_", " ")
    return {"staged": f"The draft now reads this turn as {meaning}{_in(profile)}."}


def _save_case(
    visit: Visit, messages: Messages, user: str | None, agent: str | None, profile: str | None
) -> dict[str, Any]:
    # A case names no user, so it takes along what they prefer today.
    leanings = visit.services.preferences.of(user, visit.services.revisions.policy()) if user else {}
    preferences = {name: vars(leaning) for name, leaning in leanings.items()}
    setting = {"history": messages[:-1], "agent": agent, "profile": profile, "preferences": preferences}
    posture, text = visit.field("expect"), messages[-1]["content"]
    body = {"text": text, **{k: v for k, v in setting.items() if v}, "expect": {"posture": posture}}
    try:
        name = visit.draft.save_case(visit.field("name").strip(), body, visit.field("replaces"))
    except CaseExistsError as error:
        return {"existing": error}
    return {"staged": f"The draft now has the case “{name}”, which expects this turn to be {posture}{_in(profile)}."}


def _in(profile: str | None) -> str:
    return f" in the profile {profile}" if profile else ""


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
