"""Agents: characters with traits, a background, opinions, a mood and relationships.

| Module | Job |
|---|---|
| `consult`, `sketches` | Agents speak through a model: `Agent` and `extract_personas` |
| `roster` | `engine.agents`: create and shape them |
| `state`, `levels` | What an agent brings to a turn and takes from it; its facets and their drift |
| `store` | Their rows |
| The rest | The pure parts, in words and numbers |
"""
