"""Tell a turn's language from its common words and its script."""

from collections.abc import Callable, Sequence

from demeanor._policy.compiled import Policy

UNDETERMINED = "und"


def language_of(words: Sequence[str], policy: Policy, familiarity: Callable[[Sequence[str]], float]) -> str:
    """A covered language unless there is evidence of another, since a wrong guess switches most checks off."""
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
    if counts[home] < settings["common_share"] * len(lettered):
        enough = len(lettered) >= settings["fewest_words"] or not all(map(str.isascii, lettered))
        if enough and familiarity(lettered) < settings["familiar_share"]:
            return UNDETERMINED
    return home
