"""Storage: portable SQL behind one small interface, with a module for each dialect and each kind of record."""
