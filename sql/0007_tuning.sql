-- The draft: one row for each policy row that it would change. Rows are JSON.
CREATE TABLE policy_draft (
    id TEXT PRIMARY KEY,  -- a digest of the table and the row's key
    table_name TEXT NOT NULL,
    old_row TEXT NOT NULL,
    new_row TEXT NOT NULL,
    base TEXT NOT NULL,   -- the live revision when the draft was begun or last replayed
    author TEXT NOT NULL
);

-- Turns kept for replay, only when policy says so. They have text, so they have no contract id and no time of day.
CREATE TABLE captured_turn (
    id TEXT PRIMARY KEY,
    user_id TEXT,
    day TEXT NOT NULL,
    body TEXT NOT NULL  -- JSON: a batch line
);

CREATE INDEX captured_turn_user ON captured_turn (user_id);

-- The admin's sessions that were signed out of, until their cookies would have expired.
CREATE TABLE ended_session (
    id TEXT PRIMARY KEY,
    expires BIGINT NOT NULL  -- Unix time
);
