"""Tell a turn's language from its common words and its script."""

from collections.abc import Callable, Sequence

from demeanor._policy.compiled import Policy

UNDETERMINED = "und"


def is_accented(text: str) -> bool:
    """Whether it has a letter beyond ASCII."""
    return not text.isascii() and any(char.isalpha() and not char.isascii() for char in set(text))


def language_of(
    words: Sequence[str], policy: Policy, familiarity: Callable[[Sequence[str]], float], *, accented: bool
) -> str:
    """A covered language unless there is evidence of another, since a wrong guess switches most checks off.

    Folded words have lost their accents, so `accented` tells of them. Less evidence is then needed.
    """
    settings = policy.reading["language"]
    lettered = [word for word in words if not any(map(str.isdigit, word))]
    covered = policy.covered_languages
    if not lettered or not covered:
        return covered[0] if covered else UNDETERMINED
    counts = {language: sum(map(common.__contains__, lettered)) for language, common in policy.language_words.items()}
    home = max(covered, key=counts.__getitem__)
    best = max(counts, key=counts.__getitem__)
    if counts[best] > counts[home] and counts[best] >= settings["common_share"] * len(lettered):
        # Single letters alone are as likely to be algebra.
        return best if any(len(word) > 1 and word in policy.language_words[best] for word in lettered) else home
    doubt = settings["accent_doubt"] if accented else 1
    sparse = counts[home] < settings["common_share"] * len(lettered) * doubt
    enough = accented or len(lettered) >= settings["fewest_words"]
    return UNDETERMINED if sparse and enough and familiarity(lettered) < settings["familiar_share"] * doubt else home
