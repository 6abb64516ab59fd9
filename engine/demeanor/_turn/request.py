"""What every caller hands in: the whole conversation, and who takes part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from demeanor._contract import Contract
from demeanor._errors import InputError
from demeanor._messages import Message, Messages, is_spoken, last_user_index, listed, message_of, spoken


@dataclass(frozen=True, kw_only=True)
class Request:
    messages: Messages = ()  # OpenAI-style and as sent: system prompt, history, the user's message, any tool rounds
    contract: Contract | None = None  # made earlier or elsewhere, so the messages are not scored

    user: str | None = None
    preferences: object = None
    agent: str | None = None
    source_agent: str | None = None
    profile: object = None  # it outranks the agent's own
    outside: Mapping[str, float] = field(default_factory=dict)  # signals that another system detected
    nudges: Mapping[str, float] = field(default_factory=dict)  # shifts of dimensions that it asks for

    model: str = ""
    observe: bool = False  # replies are checked and recorded, and nothing is changed
    wants_prose: bool = True
    allows_edits: bool = True
    allows_rewrites: bool = True
    measured: bool = False  # only `model` answers, and its second calls have no deadline
    strict: bool = True  # False for a client of the proxy: what Demeanor cannot read, the model may

    @classmethod
    def of(cls, text: object, history: object = None, **fields: Any) -> Self:
        return cls(messages=[*listed(history), {"role": "user", "content": text}], **fields)

    @property
    def is_fresh(self) -> bool:
        """The user has just spoken. A tool result or a continuation is no new turn to learn from."""
        return not self.messages or last_user_index(self.messages) == len(self.messages) - 1

    @property
    def is_prefilled(self) -> bool:
        """The model is to continue a reply, so its text may start anywhere, even in code."""
        return bool(self.messages) and self.messages[-1].get("role") == "assistant"

    def said(self) -> tuple[Message, ...]:
        """What was said, up to and with the last message in the user's role."""
        index = last_user_index(self.messages)
        if index is None:
            raise InputError("messages must be a list that has a message from the user")
        # Some models have roles of their own, such as `ipython` and `control`. Those say nothing of the turn.
        earlier = [each for each in self.messages[:index] if self.strict or is_spoken(each)]
        last = message_of("user", self.messages[index].get("content"))
        return (*spoken(earlier), last)
