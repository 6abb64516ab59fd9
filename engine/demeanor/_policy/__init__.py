"""Policy as data: what the tables are, whether a set of rows is sound, and the rows compiled for use."""
