"""One model three ways: bare, with a fixed prompt, and through Demeanor. Nothing here writes to the database."""
