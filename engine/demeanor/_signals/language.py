"""Tell a turn's language from its common words and its script."""

from collections.abc import Callable, Sequence

from demeanor._policy.compiled import Policy

UNDETERMINED = "und"


def language_of(words: Sequence[str], policy: Policy, familiarity: Callable[[Sequence[str]], float], plain: bool = True) -> str:
    """A covered language unless there is evidence of another, since a wrong guess switches most checks off.

    `plain` is false for a text that is known to have letters beyond ASCII.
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
    sparse = counts[home] < settings["common_share"] * len(lettered) * (1 if plain else 2)
    enough = len(lettered) >= settings["fewest_words"] or not (plain and all(map(str.isascii, lettered)))
    if sparse and enough and familiarity(lettered) < settings["familiar_share"] * (1 if plain else 2):
        return UNDETERMINED
    return home
