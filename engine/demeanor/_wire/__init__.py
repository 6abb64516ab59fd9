"""Chat protocols. Each has one codec, which alone knows its field names; `codecs.py` lists them."""
