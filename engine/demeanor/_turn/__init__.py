"""A turn, from the request to its record. Every way in comes through here.

Read in this order: `request`, `begin`, `turn`, `streaming`, `record`.
"""
