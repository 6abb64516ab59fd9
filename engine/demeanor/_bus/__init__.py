"""The message bus: a worker that turns one envelope into others, and two transports for it."""
