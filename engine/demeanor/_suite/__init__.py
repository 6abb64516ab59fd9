"""Measuring a policy: regression cases, and accuracy on labelled turns."""
