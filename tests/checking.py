"""What the tests of checking share: a checker on chosen rules, and generated replies."""

from dataclasses import replace

from hypothesis import strategies as st

from demeanor._check.checker import Checker
from demeanor._engine import services_of

NO_FILLER = {
    rule: {"max": 0} for rule in ("generic_offer", "questions", "emoji", "flattery", "ai_disclaimer", "stock_phrase")
}
TASK = "How do I rename a git branch?"


def contract_with(engine, rules=NO_FILLER, turn=TASK):
    return replace(engine.score(turn), rules=rules)


def checker_with(engine, rules=NO_FILLER, turn=TASK):
    return Checker(services_of(engine).revisions.current(), contract_with(engine, rules, turn))


CONTENT = [
    "The port is 5432.",
    "Dr. Rao gave 2.5 mg, e.g. at night.",
    "Run `a ? b : c` first.",
    "See https://example.com/a?q=1 for the list.",
    'She wrote "let me know if you need more" and left.',
    "**The cache is cold.**",
    "It opens at 6 p.m. on Fridays.",
    "Café prices rose 3%.",
]
FILLER = [
    "Let me know if you need more.",
    "Hope this helps!",
    "Great question!",
    "Certainly!",
    "How are you feeling about it?",
    "It works, but let me know if you need more.",
    "As an AI, I prefer tabs.",
    "Shipped 🎉",
    "👩🏽‍💻",
    "If so, restart it.",
]
BLOCKS = [
    "\n\n```py\nx = 1  # Anything else? 🎉\n\nLet me know if you need more.\n```\n\n",
    "\n\n````\n```\nHope this helps!\n```\n````\n\n",
    "\n\n~~~\n    ~~~\nGreat question!\n~~~\n\n",
    "\n\n    Hope this helps!\n    Hope this helps!\n\n",
    "\n\n| a | b? |\n|---|---|\n| 🎉 | Hope this helps! |\n\n",
    "\n\n> Let me know if you need more.\n\n",
    "\n\n<think>Should I joke? 🎉</think>",
]
GAPS = [" ", " ", "  ", "\n", "\n\n", "\r\n", "\n- ", "\n1. ", "\n\n## "]


def _joined(parts, gaps):
    return st.lists(st.tuples(st.sampled_from(parts), st.sampled_from(gaps)), min_size=1, max_size=8).map(
        lambda pairs: "".join(part + gap for part, gap in pairs)[: -len(pairs[-1][1])]
    )


replies = _joined(CONTENT + FILLER * 2 + BLOCKS, GAPS)
clean_replies = _joined(CONTENT + BLOCKS, GAPS)
ragged_replies = _joined(
    CONTENT + FILLER * 2 + BLOCKS + ["`", "```", '"', "*", "**", "[", "(", "$$", "#", "-", "1.", "<think>", "?", "\t"],
    ["", *GAPS],
)
