"""The names that contracts promise to their consumers. What they mean in practice is policy."""

POSTURES = (
    "neutral", "focused", "collaborative", "playful", "celebratory", "supportive",
    "serious", "urgent", "reflective", "challenging", "listening",
)  # fmt: skip

DIMENSIONS = (
    "social_temperature", "warmth", "energy", "formality", "directness", "seriousness", "humor", "sarcasm",
    "playfulness", "celebration", "sympathy", "curiosity", "challenge", "proactivity", "question_bias",
    "closure_bias", "verbosity",
)  # fmt: skip

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")

# How people write a flag, in a file, a cell or a header. The first is the default where there is one.
FLAGS = {"yes": True, "true": True, "1": True, "on": True, "no": False, "false": False, "0": False, "off": False}

# The middle of every 0-to-1 scale: no leaning either way.
MIDPOINT = 0.5


def bounded(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(high, max(low, value))
