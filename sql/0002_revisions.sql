-- One row. Triggers raise `edits`; when it is ahead of `compiled_edits`, the rows are compiled again.
CREATE TABLE policy_state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    edits BIGINT NOT NULL,
    compiled_edits BIGINT NOT NULL,
    revision TEXT NOT NULL,       -- the last good one
    seed_revision TEXT NOT NULL,  -- the default policy that upgrades merge against
    problems TEXT NOT NULL        -- JSON: why the rows were rejected, or []
);

-- A revision names one part for each table, so an edit stores only the table that it touched.
CREATE TABLE policy_revision (
    id TEXT PRIMARY KEY,
    parts TEXT NOT NULL  -- JSON: table name to part hash
);

CREATE TABLE policy_part (
    hash TEXT PRIMARY KEY,
    body BYTEA NOT NULL  -- zlib-compressed JSON: the table's rows
);

CREATE TABLE policy_history (
    number BIGINT PRIMARY KEY,
    revision TEXT NOT NULL,
    at TEXT NOT NULL,
    author TEXT NOT NULL,
    note TEXT NOT NULL
);

-- Both caches can be emptied at any time.
CREATE TABLE vector_cache (
    encoder TEXT NOT NULL,
    text_hash TEXT NOT NULL,
    vector BYTEA NOT NULL,
    PRIMARY KEY (encoder, text_hash)
);

CREATE TABLE detector_cache (
    key TEXT PRIMARY KEY,
    family TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    body BYTEA NOT NULL
);
