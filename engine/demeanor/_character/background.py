"""Merge new statements into an agent's background, in the first person."""

from demeanor._character.answers import consult
from demeanor._character.profile import Complete, settings_of
from demeanor._policy.compiled import Policy
from demeanor._text.fold import blank, fold, words
from demeanor._text.sentences import inline_spans

_STEM = 5


def merged(old: str, new: str, policy: Policy, complete: Complete | None) -> str:
    """A model finds contradictions that rules cannot. It is trusted if it keeps what is new and invents little."""
    known, added = statements(old, policy), statements(new, policy)
    kept = [each for each in known if not any(_replaces(other, each, policy) for other in added)]
    by_rules = " ".join(dict.fromkeys([*kept, *added]))
    if not known:
        return by_rules
    answer = statements(consult(complete, policy, "merge_background", current=old, new=" ".join(added)), policy)
    stems = stems_of(" ".join(answer), policy)
    lost = sum(not stems_of(each, policy) & stems for each in kept)
    invented = len(stems - stems_of(" ".join([*known, *added]), policy))
    sound = stems >= stems_of(" ".join(added), policy) and lost <= len(added) - (len(known) - len(kept))
    return (
        " ".join(answer) if answer and sound and invented <= settings_of(policy)["background_new_words"] else by_rules
    )


def statements(text: str, policy: Policy) -> list[str]:
    reworded = _first_person(text, policy)
    found = [reworded[start:end] for start, end in policy.splitter.split(reworded)]
    return [each[0].upper() + each[1:] + ("." if each[-1].isalnum() else "") for each in found if words(each)]


def _first_person(text: str, policy: Policy) -> str:
    """At each place the longest match wins. Quotations stay as they are."""
    lines = []
    for line in text.splitlines():
        parts, position = [], 0
        own = fold(blank(line, [span[1:] for span in inline_spans(line)], "~"))
        for hit in policy.table_matcher("agent_wording").find(own):
            if hit.start >= position:
                parts += [line[position : hit.start], hit.expression.row["replacement"]]
                position = hit.end
        lines.append("".join([*parts, line[position:]]))
    return "\n".join(lines)


def stems_of(text: str, policy: Policy) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in words(fold(text)) if word not in policy.splitter.starters}


def _replaces(new: str, old: str, policy: Policy) -> bool:
    """Both fill a slot that has one value, such as a birthplace, or they differ only in attitude."""
    (new_slots, new_rest), (old_slots, old_rest) = _parts(new, policy), _parts(old, policy)
    return bool(new_slots & old_slots) or (bool(new_rest) and new_rest == old_rest)


def _parts(statement: str, policy: Policy) -> tuple[set[str], set[str]]:
    """The slots that a statement fills, and what it is about once its attitude is taken out."""
    folded = fold(statement)
    hits = list(policy.table_matcher("background_slot").find(folded))
    attitude = [(hit.start, hit.end) for hit in hits if hit.expression.row["attitude"]]
    slots = {hit.expression.row["key"] for hit in hits if not hit.expression.row["attitude"]}
    return slots, stems_of(blank(folded, attitude), policy)
