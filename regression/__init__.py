"""The regression suite: what the default policy is expected to decide."""
