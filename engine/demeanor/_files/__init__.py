"""Files as people save them, read in one place, within documented limits."""
