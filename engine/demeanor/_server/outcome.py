"""What a client and a trace are told of a turn."""

from urllib.parse import quote

from demeanor._check.results import RepairResult
from demeanor._turn.turn import Turn


def outcome_of(turn: Turn) -> dict[str, str]:
    contract = turn.contract
    facts = {
        "mode": turn.mode,
        "posture": contract.posture,
        "contract_id": contract.id,
        "revision": contract.revision,
        "profile": contract.context.get("profile", ""),
        "high_stakes": quote(contract.high_stakes or ""),
        "status": turn.result.status if isinstance(turn.result, RepairResult) else "",
    }
    return {name: value for name, value in facts.items() if value}


def outcome_headers(turn: Turn) -> dict[str, str]:
    return {f"x-demeanor-{name.replace('_', '-')}": value for name, value in outcome_of(turn).items()}
