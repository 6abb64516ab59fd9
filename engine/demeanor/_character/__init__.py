"""An agent's traits, background, opinions, mood and persona. Pure, apart from a model that may be passed in."""
