"""An agent in words, for a prompt. No model is called, and no number is shown."""

from collections.abc import Sequence

from demeanor._agents.background import stems_of
from demeanor._agents.character import Character, Party, band, settings_of
from demeanor._agents.opinions import Opinion
from demeanor._policy.compiled import Policy
from demeanor._vocabulary import TRAITS


def summary(character: Character, policy: Policy) -> str:
    strongest = sorted(TRAITS, key=lambda trait: -abs(character.lean(trait)))
    marked = [trait for trait in strongest if abs(character.lean(trait)) >= settings_of(policy)["marked_trait"]]
    return policy.render(
        "agent_summary", traits=[words for trait in marked if (words := band(policy, trait, character.lean(trait)))]
    )


def view(opinion: Opinion, policy: Policy) -> dict[str, str]:
    stance, held = band(policy, "stance", opinion.stance), band(policy, "confidence", opinion.confidence)
    return {"topic": opinion.topic, "text": opinion.text, "stance": stance, "confidence": held}


def persona(
    character: Character, policy: Policy, opinions: Sequence[Opinion], about: str, memory: Sequence[str] = (),
    party: Party | None = None, valence: float = 0.0,
) -> str:  # fmt: skip
    """`about` picks the opinions that are relevant."""
    settings, stems = settings_of(policy), stems_of(about, policy)
    scored = [(len(stems & stems_of(each.topic, policy)), each) for each in opinions]
    relevant = [each for score, each in sorted(scored, key=lambda pair: (-pair[0], -pair[1].confidence)) if score]
    return policy.render(
        "persona",
        name=character.name,
        summary=summary(character, policy),
        background=character.background,
        goals=list(character.goals),
        opinions=[view(each, policy) for each in relevant[: settings["opinions_shown"]]],
        memory=list(memory)[max(0, len(memory) - settings["memory_lines"]) :],
        mood=band(policy, "mood", character.mood.valence)
        if abs(character.mood.valence) >= settings["marked_state"]
        else "",
        party=party.name if party else "",
        relationship=band(policy, "relationship", valence) if abs(valence) >= settings["marked_state"] else "",
    )
