"""How often a real model breaks its contracts: untold, with the directive, after the cut, and after the rewrite.

    python bench/real_model.py --upstream http://127.0.0.1:11434 --model smol [--turns 100] [--save FILE]

The turns are those of the regression suite that need no history, spread evenly over it.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from demeanor import Brain, Engine
from demeanor._engine import services_of
from demeanor._suite.cases import standard_cases


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upstream", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument("--max-tokens", type=int, default=120)
    parser.add_argument("--save", type=Path, help="Write each turn and its replies here, to read.")
    options = parser.parse_args()

    engine = Engine()
    brain = Brain(engine, options.upstream, options.model)
    bodies = [case.body for case in standard_cases(services_of(engine).revisions.current().policy.rows)]
    texts = list(
        dict.fromkeys(body["text"] for body in bodies if isinstance(body["text"], str) and "history" not in body)
    )
    texts = [texts[index * len(texts) // options.turns] for index in range(options.turns)]
    broken, rules, added, saved = Counter(), Counter(), {False: [], True: []}, []
    for text in texts:
        messages, contract = [{"role": "user", "content": text}], engine.score(text)
        untold = brain.reply(
            messages, contract=replace(contract, rules={}, directive=""), max_tokens=options.max_tokens
        )
        told = brain.reply(messages, contract=contract, max_tokens=options.max_tokens)
        started = time.perf_counter()
        engine.score(text + " ")
        scoring = (time.perf_counter() - started) * 1000
        added[told.attempts > 0].append(scoring + (services_of(engine).telemetry.turn(contract.id)["repair_ms"] or 0))
        broken["no contract"] += not engine.check(contract, untold.reply).passed
        broken["directive alone"] += not told.passed
        broken["after the cut"] += bool(engine.repair(contract, told.original).remaining)
        broken["after the rewrite"] += bool(told.remaining)
        rules.update({violation.rule for violation in told.remaining})
        saved.append({"turn": text, "posture": contract.posture, "original": told.original, **told.to_dict()})
    for stage, count in broken.items():
        print(f"{stage:18} {count / len(texts):.0%} of {len(texts)} replies break a rule")
    print(f"repair success     {1 - broken['after the rewrite'] / max(1, broken['directive alone']):.0%}")
    print(f"left unresolved    {dict(rules.most_common())}")
    for rewritten, times in added.items():
        if times:
            kind = "with" if rewritten else "without"
            print(f"added time         median {statistics.median(times):.0f} ms in {len(times)} turns {kind} a rewrite")
    if options.save:
        options.save.write_text("".join(json.dumps(row) + "\n" for row in saved))


if __name__ == "__main__":
    main()
