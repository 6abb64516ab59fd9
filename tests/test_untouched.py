"""Markup and reasoning pass byte for byte, whole or streamed, while the prose around them is still judged."""

import pytest
from checking import checker_with

from demeanor._check.cutter import Cutter, cut

RULES = {rule: {"max": 0} for rule in ("generic_offer", "questions", "emoji", "flattery", "stock_phrase")}
BAIT = "Certainly! Shipped 🎉\nLet me know if you need anything else."
BLOCKS = [
    f"<diff>\n<<<<<<< SEARCH\n{BAIT}\n=======\n{BAIT}\n>>>>>>> REPLACE\n</diff>",
    f"<write_to_file>\n<path>README.md</path>\n<content>\n{BAIT}\n</content>\n</write_to_file>",
    f'Writing it now: <edit path="a.md">\n{BAIT}\n</edit>',
    f"notes.md\n<<<<<<< SEARCH\n{BAIT}\n=======\n{BAIT}\n>>>>>>> REPLACE",
    f"------- SEARCH\n{BAIT}\n=======\n{BAIT}\n+++++++ REPLACE",
    f"*** Begin Patch\n{BAIT}\n*** End Patch",
    "@@ -1,2 +1,2 @@\n Great question!\n\n-Shipped 🎉\n+ Let me know if you need anything else.",
    f"<function=say>\n{BAIT}\n</function>",
    f"◁think▷{BAIT}◁/think▷Done.",
    f"<|begin_of_thought|>{BAIT}<|end_of_thought|>Done.",
    f"<|START_THINKING|>{BAIT}<|END_THINKING|><|START_RESPONSE|>Done.",
    f"<|channel|>analysis<|message|>{BAIT}<|end|><|start|>assistant<|channel|>final<|message|>Done.",
]


@pytest.mark.parametrize("size", [1, 3, 7, 10_000])
@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_passes_and_the_offer_after_it_goes(default_engine, block, size):
    reply, checker = f"{block}\n\nLet me know if you need anything else.", checker_with(default_engine, RULES)
    cutter = Cutter(checker)
    streamed = "".join(cutter.feed(reply[at : at + size]) for at in range(0, len(reply), size))
    assert streamed + cutter.feed("", final=True) == cut(reply, checker) == block


def test_a_tag_that_stands_alone_opens_no_block(default_engine):
    assert cut("<br>\nDone. Anything else?", checker_with(default_engine, RULES)) == "<br>\nDone."
