"""The web admin: pages over the same library calls that the command line makes."""
