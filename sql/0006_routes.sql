CREATE TABLE route (
    key TEXT NOT NULL,
    client TEXT NOT NULL DEFAULT '*',
    model TEXT NOT NULL DEFAULT '*',
    mode TEXT NOT NULL DEFAULT 'enforce',
    agent TEXT NOT NULL DEFAULT '',
    priority INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key)
);
