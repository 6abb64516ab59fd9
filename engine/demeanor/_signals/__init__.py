"""Reading a turn: detectors fitted from examples, and the signals that they and the phrases find."""
