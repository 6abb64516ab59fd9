-- One row for each recorded turn. It has no text and no user.
CREATE TABLE telemetry (
    contract_id TEXT PRIMARY KEY,
    at TEXT NOT NULL,
    revision TEXT NOT NULL,
    contract_version INTEGER NOT NULL,
    model TEXT NOT NULL,
    mode TEXT NOT NULL,                    -- enforce or observe
    posture TEXT NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    high_stakes TEXT,
    reasons TEXT NOT NULL,                 -- JSON
    dimensions TEXT NOT NULL,              -- JSON
    directive_supplied INTEGER NOT NULL,   -- the contract had one
    directive_applied INTEGER NOT NULL,    -- the model was given it
    rules TEXT NOT NULL,                   -- JSON: rule to passed, repaired, unresolved or skipped
    status TEXT NOT NULL,                  -- clean, repaired, unresolved or skipped
    repair_attempted INTEGER NOT NULL,
    repair_succeeded INTEGER NOT NULL,
    attempts INTEGER NOT NULL,             -- rewrites
    latency_ms DOUBLE PRECISION,           -- the whole turn
    repair_ms DOUBLE PRECISION,
    fault TEXT,                            -- the kind of error, never its message
    feedback TEXT,
    feedback_reason TEXT,
    adapted INTEGER NOT NULL,              -- feedback has moved some user's preference
    cause TEXT                             -- of a bad turn: misread, policy or model
);

CREATE INDEX telemetry_at ON telemetry (at, contract_id);
CREATE INDEX telemetry_cause ON telemetry (cause, at, contract_id) WHERE cause IS NOT NULL;

-- Sums over `telemetry`, kept in step with it, so that a report never reads the turns.
CREATE TABLE telemetry_total (
    day TEXT NOT NULL,
    revision TEXT NOT NULL,
    model TEXT NOT NULL,
    metric TEXT NOT NULL,
    name TEXT NOT NULL,
    amount DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (day, revision, model, metric, name)
);
