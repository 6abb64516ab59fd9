"""Agents consult each other."""

import json
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from demeanor._agents import appraisal
from demeanor._agents.character import Party, settings_of
from demeanor._brain.brain import Brain, caller_of
from demeanor._brain.reply import Reply
from demeanor._contract import with_origin
from demeanor._errors import DemeanorError, InputError, LimitError, identifier, shown, suggest
from demeanor._signals.reader import read
from demeanor._turn.request import Request
from demeanor._wire.codec import Json

DEPTHS = ("shallow", "medium", "deep")
TOOL = "ask_agent"

# The agents that are waiting for an answer, outermost first.
_waiting: ContextVar[tuple[str, ...]] = ContextVar("waiting", default=())
# The turn's options for the model server, on their way through `update_after_turn`, which a host may override.
_options: ContextVar[Json | None] = ContextVar("options", default=None)


class Agent:
    """A stored agent with a Brain to speak through. With `peers`, its model may call those agents as a tool."""

    def __init__(self, brain: Brain, agent: str, *, peers: Sequence[str] = ()) -> None:
        self._brain, self._caller, self._peers = brain, caller_of(brain), tuple(peers)
        self._services = self._caller.services
        self.id = agent
        for each in (agent, *peers):
            self._services.states.store.get(each)

    def converse(
        self,
        message: str,
        *,
        depth: str = "shallow",
        source_agent: str | None = None,
        context: str = "",
        **options: Any,
    ) -> Reply:
        """Answer a message. `shallow` uses no persona, makes one model call and writes nothing. `medium` adds the
        persona and lets the turn move mood and relationship, and `deep` also asks the model how it went.

        `context` says where the two met, and is kept with the relationship. Other keywords go to the model server.
        """
        if depth not in DEPTHS:
            raise InputError(f"depth {shown(depth)} is unknown; {suggest(depth, DEPTHS)}")
        if not isinstance(message, str) or not message.strip():
            raise InputError(f"the message must be text, not {shown(message)}")
        policy, caller = self._services.revisions.policy(), self._party(source_agent, context)
        waiting = (*dict.fromkeys([*_waiting.get(), *([caller.id] if caller else [])]), self.id)
        if self.id in waiting[:-1] or len(waiting) > settings_of(policy)["longest_chain"]:
            raise LimitError(
                f"the chain of calls {' -> '.join(waiting)} goes round or runs too long; answer without it"
            )
        shallow, messages = depth == "shallow", [{"role": "user", "content": message}]
        if not shallow:
            self._services.states.admit(self.id, source_agent or "", policy)
            messages.insert(0, {"role": "system", "content": self.inject_context(message, source_agent=source_agent)})
        request = Request.of(message, agent=self.id, source_agent=None if shallow else source_agent)
        contract = self._services.turns.begin(request).contract
        token = _waiting.set(waiting)
        try:
            # Without its origin, recording the turn moves nothing: that is `update_after_turn`'s to do.
            options = {**options, "contract": with_origin(contract, None)}
            reply = self._answer(messages, options, shallow)
        finally:
            _waiting.reset(token)
        if not shallow:
            settings = _options.set(options)
            try:
                self.update_after_turn(
                    message, reply.reply, source_agent=source_agent, context=context, ask_model=depth == "deep"
                )
            finally:
                _options.reset(settings)
        return reply

    def ask_agent(self, target: str, message: str, *, depth: str = "shallow", **options: Any) -> Reply:
        """Consult another agent. It may in turn consult this one's peers."""
        peers = [peer for peer in self._peers if peer != target]
        return Agent(self._brain, target, peers=peers).converse(message, depth=depth, source_agent=self.id, **options)

    def inject_context(self, message: str, *, source_agent: str | None = None) -> str:
        """The system prompt for a turn: persona, goals, opinions, mood, and the relationship with the caller."""
        return self._services.states.persona(
            self.id, message, self._party(source_agent), self._services.revisions.policy()
        )

    def update_after_turn(
        self, message: str, reply: str, *, source_agent: str | None = None, context: str = "", ask_model: bool = True
    ) -> None:
        """Appraise the turn, and move the agent's mood and its valence toward the caller."""
        revision, states = self._services.revisions.current(), self._services.states
        policy = revision.policy
        complete = self._caller.appraiser(_options.get() or {}) if ask_model else None
        felt = appraisal.by_rules(read(message, revision).strengths, policy)
        felt = appraisal.with_model(felt, message, reply, states.character(self.id, policy), policy, complete)
        states.absorb(self.id, felt, self._party(source_agent, context), policy)

    def tool(self) -> Json:
        """`ask_agent` as an OpenAI-style tool, for this agent's peers or else all other agents."""
        others = [each for each in self._services.agents.list() if each["id"] != self.id]
        listed = [each for each in others if not self._peers or each["id"] in self._peers]
        properties = {
            "target": {"type": "string", "enum": [each["id"] for each in listed]},
            "message": {"type": "string"},
            "depth": {"type": "string", "enum": list(DEPTHS), "default": DEPTHS[0]},
        }
        parameters = {"type": "object", "properties": properties, "required": ["target", "message"]}
        description = self._services.revisions.policy().render("ask_agent_tool", agents=listed)
        return {"type": "function", "function": {"name": TOOL, "description": description, "parameters": parameters}}

    def run_tool(self, call: Json, **options: Any) -> Json:
        """The tool message that answers a model's call. A bad call is answered with its error."""
        try:
            target, message, depth = self._arguments(call)
            content = self.ask_agent(target, message, depth=depth, **options).reply
        except DemeanorError as error:
            content = f"Error: {error}"
        return {"role": "tool", "tool_call_id": call.get("id", ""), "content": content}

    def _arguments(self, call: Json) -> tuple[str, str, str]:
        try:
            given = call["function"]["arguments"]
            arguments = json.loads(given) if isinstance(given, str) else given
            name, target, message = call["function"]["name"], arguments["target"], arguments["message"]
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise InputError(f"{TOOL} takes a JSON object with `target` and `message`") from error
        if name != TOOL or (self._peers and target not in self._peers):
            raise InputError(
                f"the only tool is {TOOL}, and its targets are {', '.join(self._peers) or 'the other agents'}"
            )
        return target, message, arguments.get("depth") or DEPTHS[0]

    def _answer(self, messages: list[Json], options: dict[str, Any], shallow: bool) -> Reply:
        rounds = settings_of(self._services.revisions.policy())["tool_rounds"] if self._peers else 0
        passed_on = {key: value for key, value in options.items() if key != "contract"}
        for _ in range(rounds):
            reply = self._caller.reply(messages, {**options, "tools": [self.tool()]}, traceless=shallow)
            if not (calls := reply.message.get("tool_calls")):
                return reply
            messages = [*messages, reply.message, *(self.run_tool(call, **passed_on) for call in calls)]
        return self._caller.reply(messages, options, traceless=shallow)

    def _party(self, source_agent: str | None, context: str = "") -> Party | None:
        if source_agent is None:
            return None
        name = self._services.states.store.get(source_agent)["name"]
        return Party("agent", source_agent, name, context and identifier(context, "context"))
