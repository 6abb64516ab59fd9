"""Begin a turn: gather what the store knows about its parties, and let the pure core decide."""

import logging
import uuid
from dataclasses import replace

from demeanor._agents.state import AgentStates
from demeanor._contract import Contract, Origin, with_origin
from demeanor._decide.decide import Decision, decide
from demeanor._decide.situation import Leaning, Situation
from demeanor._decide.tone import Read
from demeanor._errors import InputError, NotFoundError, StorageError, identifier
from demeanor._messages import host_texts
from demeanor._policy.compiled import Policy
from demeanor._runtime.captures import captured
from demeanor._runtime.preferences import Preferences, checked_preferences
from demeanor._runtime.revisions import Revisions
from demeanor._signals.families import Revision
from demeanor._turn.record import Recorder, retry_digest
from demeanor._turn.request import Request
from demeanor._turn.turn import Turn
from demeanor._turn.wrappers import Unwrapper, Words

log = logging.getLogger("demeanor")


class Turns:
    def __init__(self, revisions: Revisions, preferences: Preferences, states: AgentStates, recorder: Recorder) -> None:
        self._revisions, self._preferences, self._states, self._recorder = revisions, preferences, states, recorder
        self._told_of_languages = False

    def begin(self, request: Request, revision: Revision | None = None, read: Read | None = None) -> Turn:
        """For a caller that runs the model itself, or none. It stores nothing, and raises whatever goes wrong.

        By default the live revision decides, and its readings are cached.
        """
        turn = Turn(request, self._revisions, self._recorder)
        self._decide(turn, revision, read)
        return turn

    def begin_directed(self, request: Request, revision: Revision | None = None) -> Turn:
        """For a turn on its way to a model. A fault in Demeanor lets it go there as it came."""
        turn = Turn(request, self._revisions, self._recorder)
        with turn.shielded(but=InputError if request.strict else ()):
            if request.contract:
                request.said()  # it refuses messages that have no turn
            self._decide(turn, revision, None)
            if not turn.contract.context.get("background_job"):
                turn.direct(self._states)
        if not self._told_of_languages and any(
            each.startswith("language.not_covered") for each in turn.contract.reasons
        ):
            self._told_of_languages = True
            log.warning("a turn was not in English, so its tone went unread; `demeanor policy languages on` reads it")
        return turn

    def _decide(self, turn: Turn, revision: Revision | None, read: Read | None) -> None:
        request = turn.request
        if request.contract:
            turn.contract = request.contract
            return
        revision = revision or self._revisions.current()
        request, agents_profile = self._with_agent(request, revision)
        name = request.profile or agents_profile
        own, revision = revision.in_profile(name), revision.in_profile(name, held=True)
        situation, decision, teaches = self._decided(request, revision, read)
        in_danger = any(f"clamp.{clamp}" in decision.contract.reasons for clamp in revision.policy.stakes["held"])
        if own.policy is not revision.policy and not in_danger:
            revision = own
            situation, decision, teaches = self._decided(request, revision, read)
        origin = _origin(request, situation, decision, revision.policy) if teaches else Origin(user=request.user)
        contract = with_origin(replace(decision.contract, id=str(uuid.uuid4())), origin)
        turn.decided(situation.text, replace(decision, contract=contract), revision)

    def _decided(self, request: Request, revision: Revision, read: Read | None) -> tuple[Situation, Decision, bool]:
        """With whether the turn may teach. A caller's own `read` is for the default rows."""
        read = read if read and not revision.policy.profile else self._revisions.reader(revision)
        unwrapper = Unwrapper(revision.policy, read)
        words = unwrapper.words(request.said())
        host = _bounded(host_texts(request.messages), revision.policy.reading["host"]["messages"])
        situation = self._situation(request, words, unwrapper.host(host), revision.policy)
        decision = decide(situation, revision, read, self._revisions.host_reader(revision))
        is_job = unwrapper.is_job(words, host, seems_one=bool(decision.contract.context.get("background_job")))
        teaches = words.teaches and not is_job
        contract = _marked(decision.contract, is_job=is_job, teaches=teaches)
        return situation, replace(decision, contract=contract), teaches

    def _with_agent(self, request: Request, revision: Revision) -> tuple[Request, str]:
        """With its profile. An agent that was never read is left out while the database is away."""
        if request.agent is None:
            return request, ""
        try:
            if request.source_agent is not None:
                self._states.character(identifier(request.source_agent, "source_agent"), revision.policy)
            return request, self._agents_profile(request.agent, revision)
        except StorageError as error:
            self._go_without("the agent", error)
            return replace(request, agent=None, source_agent=None), ""

    def _go_without(self, what: str, error: StorageError) -> None:
        """A server reports an outage once, not for each turn."""
        if str(error) != self._revisions.storage_error or not self._revisions.followed_elsewhere:
            log.warning("going on without %s: %s", what, error)

    def _agents_profile(self, agent: str, revision: Revision) -> str:
        """A rollback can take it away, and that should not silence the agent."""
        name = self._states.character(identifier(agent, "agent"), revision.policy).profile
        try:
            return revision.in_profile(name).policy.profile
        except NotFoundError as error:
            log.warning("the agent %r goes on without its profile: %s", agent, error)
            return ""

    def _situation(self, request: Request, words: Words, host: tuple[str, ...], policy: Policy) -> Situation:
        situation = Situation(
            text=words.text,
            history=words.history,
            host=host,
            preferences=self._leanings(request, policy),
            outside=request.outside,
            nudges=request.nudges,
        )
        if request.agent is None:
            return situation
        return self._states.speaking_in(situation, request.agent, request.user, request.source_agent, policy)

    def _leanings(self, request: Request, policy: Policy) -> dict[str, Leaning]:
        """The request's own preferences outrank the stored ones."""
        given = checked_preferences(request.preferences, policy)
        if request.user is None:
            return given
        user = identifier(request.user, "user")
        try:
            return self._revisions.look_up(lambda: self._preferences.of(user, policy)) | given
        except StorageError as error:
            self._go_without("the user's preferences", error)
            return given


def _bounded(texts: tuple[str, ...], most: int) -> tuple[str, ...]:
    """The first, which is the system prompt, and the latest."""
    return texts[:1] + texts[max(1, len(texts) - most + 1) :] if most else ()


def _marked(contract: Contract, *, is_job: bool, teaches: bool) -> Contract:
    """The contract carries this, so that it holds wherever the reply is checked and the turn is recorded."""
    context = dict(contract.context)
    if is_job or "background_job" in context:
        context["background_job"] = is_job
    if not teaches:
        context["machine_written"] = True
    return replace(contract, context=context, directive="", rules={}) if is_job else replace(contract, context=context)


def _origin(request: Request, situation: Situation, decision: Decision, policy: Policy) -> Origin:
    origin = Origin(user=request.user, capture=captured(situation, request.user, request.agent, policy))
    if request.user and (request.agent or "standing_requests" in decision.contract.context):
        origin = replace(origin, request=retry_digest([request.user, situation.text, len(situation.history)]))
    if request.agent and decision.reading and not request.source_agent:
        origin = replace(origin, agent=request.agent, text=situation.text, strengths=decision.reading.strengths)
    return origin
