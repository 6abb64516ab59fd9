"""Three agents weigh the same facts, and then consult each other through a real model.

    python examples/three_agents.py http://127.0.0.1:11434 qwen3

It keeps its agents in the database that DEMEANOR_DB names, or else in your own, and deletes them at the end.
"""

import sys

from demeanor import Brain, Engine

TEAM = {
    "example-mira": {"name": "Mira", "preset": "creative_writing", "background": "You are a product designer."},
    "example-otto": {"name": "Otto", "preset": "risk_analysis", "background": "You are an operations analyst."},
    "example-sam": {"name": "Sam", "preset": "customer_support", "background": "You lead the support team."},
}
FACTS = [
    {"text": "People gain flexibility and autonomy.", "stance": 1},
    {"text": "Coordination and accountability get harder.", "stance": -1},
]


def main(upstream, model):
    engine = Engine()
    brain = Brain(engine, upstream, model)
    try:
        for agent, fields in TEAM.items():
            engine.agents.put(agent, **fields)
            engine.agents.add_evidence(agent, "remote work", FACTS)
            print(f"{fields['name']} on remote work: {engine.agents.show(agent)['opinions'][0]['in_words']}")
        for target in ("example-mira", "example-otto"):
            question = "Thanks for your help so far. Should we try remote work?"
            reply = brain.ask_agent(target, question, source_agent="example-sam", depth="deep", max_tokens=60)
            (relationship,) = engine.agents.show(target)["relationships"]
            print(f"\nSam asks {TEAM[target]['name']}: {question}\n{reply}")
            print(f"(valence toward Sam is now {relationship['valence']:+.2f})")
    finally:
        for agent in TEAM.keys() & {each["id"] for each in engine.agents.list()}:
            engine.agents.delete(agent)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
