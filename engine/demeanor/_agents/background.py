"""Merge new statements into an agent's background, in the first person."""

import re

from demeanor._agents.answers import consult
from demeanor._agents.character import Complete, settings_of
from demeanor._policy.compiled import Policy
from demeanor._text.fold import blank, fold, words
from demeanor._text.sentences import inline_spans

_STEM = 5
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$|(?<=\w{2})(ies|y)$")
_MOST_PASSES = 6


def merged(old: str, new: str, policy: Policy, complete: Complete | None) -> str:
    """A model finds contradictions that rules cannot. It is trusted if it keeps what is new and invents little."""
    known, added = statements(old, policy), statements(new, policy)
    kept = [each for each in known if not any(_replaces(other, each, policy) for other in added)]
    answer = statements(consult(complete, policy, "merge_background", current=old, new=" ".join(added)), policy)
    stems, replaced = stems_of(" ".join(answer), policy), set(known) - set(kept)
    lost = sum(not stems_of(each, policy) <= stems for each in kept)
    invented = len(stems - stems_of(" ".join([*known, *added]), policy))
    sound = (
        stems >= stems_of(" ".join(added), policy)
        and _attitudes(added, policy) <= _attitudes(answer, policy) <= _attitudes([*known, *added], policy)
        and not (replaced - set(added)) & set(answer)
        and lost <= max(0, len(added) - len(replaced))
        and invented <= settings_of(policy)["background_new_words"]
    )
    return " ".join(dict.fromkeys(answer if answer and sound else [*kept, *added]))


def statements(text: str, policy: Policy) -> list[str]:
    reworded = "\n".join(_first_person(line, policy) for line in text.splitlines())
    found = [reworded[start:end] for start, end in policy.splitter.split(reworded)]
    return [each[0].upper() + each[1:] + ("." if each[-1].isalnum() else "") for each in found if words(each)]


def _first_person(line: str, policy: Policy) -> str:
    """One change can make way for another, so the rows are applied until none is left."""
    for _ in range(_MOST_PASSES):
        before, line = line, _reworded(line, policy).strip()
        if line == before:
            break
    return line


def _reworded(line: str, policy: Policy) -> str:
    """At each place the widest change wins, and then the longest match. Quotations stay as they are."""
    own, changes = fold(blank(line, [span[1:] for span in inline_spans(line)], "~")), []
    for hit in policy.table_matcher("agent_wording").find(own):
        old, _, new = hit.expression.row["replacement"].rpartition(" -> ")
        start = own.rfind(fold(old), hit.start, hit.end) if old else hit.start
        if start >= 0:
            changes.append((start, start + len(old) if old else hit.end, hit.end - hit.start, new))
    parts, position = [], 0
    for start, end, _, new in sorted(changes, key=lambda each: (each[0], -each[1], -each[2], each[3])):
        if start >= position:
            parts += [line[position:start], new]
            position = end
    return "".join([*parts, line[position:]])


def stems_of(text: str, policy: Policy) -> set[str]:
    return {_ENDING.sub("", word)[:_STEM] for word in words(fold(text)) if word not in policy.splitter.starters}


def _attitudes(said: list[str], policy: Policy) -> set[str]:
    folded = fold(" ".join(said))
    hits = policy.table_matcher("background_slot").find(folded)
    return {folded[hit.start : hit.end].removesuffix("s") for hit in hits if hit.expression.row["attitude"]}


def _replaces(new: str, old: str, policy: Policy) -> bool:
    """Both fill a slot that has one value, such as a birthplace, or they differ only in attitude."""
    (new_slots, new_rest), (old_slots, old_rest) = _parts(new, policy), _parts(old, policy)
    return bool(new_slots & old_slots) or (bool(new_rest) and new_rest == old_rest)


def _parts(statement: str, policy: Policy) -> tuple[set[str], set[str]]:
    """The slots that a statement fills, and what it is about once its attitude is taken out."""
    folded = fold(statement)
    hits = list(policy.table_matcher("background_slot").find(folded))
    attitude = [(hit.start, hit.end) for hit in hits if hit.expression.row["attitude"]]
    slots = {
        hit.expression.row["key"].replace("*", folded[hit.start : hit.end])
        for hit in hits
        if not hit.expression.row["attitude"]
    }
    return slots, stems_of(blank(folded, attitude), policy)
