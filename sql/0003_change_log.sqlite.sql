-- Written by triggers, whichever client makes the edit. Rows are JSON.
CREATE TABLE policy_change (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    table_name TEXT NOT NULL,
    action TEXT NOT NULL,
    old_row TEXT,
    new_row TEXT
);
