"""An agent in words, for a prompt. No model is called, and no number is shown."""

from collections.abc import Sequence

from demeanor._character.background import stems_of
from demeanor._character.opinions import Opinion
from demeanor._character.profile import Party, Profile, band, settings_of
from demeanor._policy.compiled import Policy
from demeanor._vocabulary import TRAITS


def summary(profile: Profile, policy: Policy) -> str:
    strongest = sorted(TRAITS, key=lambda trait: -abs(profile.lean(trait)))
    marked = [trait for trait in strongest if abs(profile.lean(trait)) >= settings_of(policy)["marked_trait"]]
    return policy.render(
        "agent_summary", traits=[words for trait in marked if (words := band(policy, trait, profile.lean(trait)))]
    )


def view(opinion: Opinion, policy: Policy) -> dict[str, str]:
    stance, held = band(policy, "stance", opinion.stance), band(policy, "confidence", opinion.confidence)
    return {"topic": opinion.topic, "text": opinion.text, "stance": stance, "confidence": held}


def persona(
    profile: Profile, policy: Policy, opinions: Sequence[Opinion], about: str, memory: Sequence[str] = (),
    party: Party | None = None, valence: float = 0.0,
) -> str:  # fmt: skip
    """`about` picks the opinions that are relevant."""
    settings, stems = settings_of(policy), stems_of(about, policy)
    scored = [(len(stems & stems_of(each.topic, policy)), each) for each in opinions]
    relevant = [each for score, each in sorted(scored, key=lambda pair: (-pair[0], -pair[1].confidence)) if score]
    return policy.render(
        "persona",
        name=profile.name,
        summary=summary(profile, policy),
        background=profile.background,
        goals=list(profile.goals),
        opinions=[view(each, policy) for each in relevant[: settings["opinions_shown"]]],
        memory=list(memory)[max(0, len(memory) - settings["memory_lines"]) :],
        mood=band(policy, "mood", profile.mood.valence)
        if abs(profile.mood.valence) >= settings["marked_state"]
        else "",
        party=party.name if party else "",
        relationship=band(policy, "relationship", valence) if abs(valence) >= settings["marked_state"] else "",
    )
