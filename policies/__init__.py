"""The default policy, which seeds a new database."""
