"""The contract: what the engine decided about one turn, and all that a check needs to know of that turn."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from demeanor._errors import InputError, fraction, shown, suggest
from demeanor._vocabulary import POSTURES

CONTRACT_VERSION = 1

Rules = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Origin:
    """What `record` needs to know of the turn that a contract was made for. It is no part of the contract's JSON."""

    user: str | None = None
    request: str = ""  # a short digest, by which a retry is known
    capture: dict[str, Any] | None = None
    agent: str | None = None
    text: str = ""  # only with an agent, which appraises the turn
    strengths: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Contract:
    """Bounds on the style of one reply. It holds none of the user's text, and `id` is no part of equality."""

    revision: str
    encoder: str | None
    posture: str
    confidence: float
    high_stakes: str | None
    context: dict[str, Any]
    dimensions: dict[str, float]
    reasons: list[str]
    rules: Rules
    directive: str
    id: str = field(default="", compare=False)
    contract_version: int = CONTRACT_VERSION
    _origin: Origin | None = field(default=None, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, which `schemas/contract.json` describes."""
        return {
            "contract_version": self.contract_version,
            "id": self.id,
            "revision": self.revision,
            "encoder": self.encoder,
            "posture": self.posture,
            "confidence": self.confidence,
            "high_stakes": self.high_stakes,
            "context": deepcopy(self.context),
            "dimensions": dict(self.dimensions),
            "reasons": list(self.reasons),
            "rules": {rule: dict(setting) for rule, setting in self.rules.items()},
            "directive": self.directive,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Contract":
        """Read the JSON form. Unknown keys are ignored, and only `rules` is required."""
        if not isinstance(data, Mapping) or "rules" not in data:
            raise InputError(f"a contract is a JSON object with `rules`, as `demeanor score` prints, not {shown(data)}")
        version = data.get("contract_version", CONTRACT_VERSION)
        if version != CONTRACT_VERSION:
            raise InputError(f"contract_version {shown(version)} is unknown; this Demeanor reads {CONTRACT_VERSION}")
        posture = _field(data, "posture", str, POSTURES[0])
        if posture not in POSTURES:
            raise InputError(f"contract posture {shown(posture)} is unknown; {suggest(posture, POSTURES)}")
        return cls(
            id=_field(data, "id", str, ""),
            revision=_field(data, "revision", str, ""),
            encoder=_field(data, "encoder", str, None),
            posture=posture,
            confidence=fraction(data.get("confidence", 0.0), "contract confidence"),
            high_stakes=_field(data, "high_stakes", str, None),
            context=dict(_field(data, "context", Mapping, {})),
            dimensions={
                str(name): fraction(value, f"contract dimension {name}")
                for name, value in _field(data, "dimensions", Mapping, {}).items()
            },
            reasons=[str(reason) for reason in _field(data, "reasons", list, [])],
            rules=read_rules(data["rules"]),
            directive=_field(data, "directive", str, ""),
        )


def unscored() -> Contract:
    """For a turn that could not be read. It has no rule and no directive."""
    return Contract(
        revision="",
        encoder=None,
        posture=POSTURES[0],
        confidence=0.0,
        high_stakes=None,
        context={},
        dimensions={},
        reasons=[],
        rules={},
        directive="",
    )


def origin_of(contract: Contract) -> Origin:
    """A contract that was read from JSON has an empty one."""
    return contract._origin or Origin()  # noqa: SLF001  (private to users, and owned by this module)


def with_origin(contract: Contract, origin: Origin | None) -> Contract:
    return replace(contract, _origin=origin)


def as_contract(contract: Contract | Mapping[str, Any]) -> Contract:
    return contract if isinstance(contract, Contract) else Contract.from_dict(contract)


def read_rules(rules: object) -> Rules:
    if not isinstance(rules, Mapping):
        raise InputError(f'rules must be an object such as {{"questions": {{"max": 0}}}}, not {shown(rules)}')
    for rule, setting in rules.items():
        if not isinstance(setting, Mapping):
            raise InputError(f'rule {shown(rule)} must be an object such as {{"max": 0}}, not {shown(setting)}')
        most = setting.get("max", 0)
        if isinstance(most, bool) or not isinstance(most, int | float) or not most >= 0:
            raise InputError(f"max of rule {shown(rule)} must be a number from 0 up, not {shown(most)}")
        if "formality" in setting:
            fraction(setting["formality"], f"formality of rule {shown(rule)}")
    return {str(rule): dict(setting) for rule, setting in rules.items()}


def _field(data: Mapping[str, Any], name: str, kind: type, default: Any) -> Any:
    value = data.get(name)
    if value is None:
        return default
    if not isinstance(value, kind):
        wanted = "a string" if kind is str else "a list" if kind is list else "an object"
        raise InputError(f"contract {name} must be {wanted}, not {shown(value)}")
    return value
