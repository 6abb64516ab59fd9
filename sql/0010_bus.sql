-- Policy for facets and the message bus.

CREATE TABLE facet (
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    drifts INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (key)
);

CREATE TABLE bus_field (
    topic TEXT NOT NULL,
    path TEXT NOT NULL,
    vocabulary TEXT NOT NULL DEFAULT '',
    strength TEXT NOT NULL DEFAULT '',
    effect TEXT NOT NULL DEFAULT '',
    share DOUBLE PRECISION NOT NULL DEFAULT 1.0,
    centre DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    PRIMARY KEY (topic, path)
);

CREATE TABLE bus_label (
    vocabulary TEXT NOT NULL,
    label TEXT NOT NULL,
    effect TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (vocabulary, label, effect)
);

CREATE TABLE bus_number (
    topic TEXT NOT NULL,
    path TEXT NOT NULL,
    fact TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (topic, path, fact)
);

CREATE TABLE bus_word (
    topic TEXT NOT NULL,
    path TEXT NOT NULL,
    text TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    position INTEGER NOT NULL DEFAULT 50,
    PRIMARY KEY (topic, path, text)
);

-- State.

-- Only what differs from policy. A trait that has drifted has a row too, for its origin.
CREATE TABLE agent_facet (
    agent TEXT NOT NULL,
    name TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    origin DOUBLE PRECISION NOT NULL,  -- where it was last set, which bounds its drift
    PRIMARY KEY (agent, name)
);

CREATE TABLE agent_drift (
    agent TEXT NOT NULL,
    number BIGINT NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    change DOUBLE PRECISION NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    cause TEXT NOT NULL,  -- a topic
    PRIMARY KEY (agent, number)
);

CREATE TABLE bus_familiarity (
    user_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    level DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, agent)
);

-- Crisis clamps and nudges of tone, until they expire.
CREATE TABLE bus_hold (
    agent TEXT NOT NULL,
    scope TEXT NOT NULL,   -- `conversation:ID`, `user:ID`, or empty for all
    topic TEXT NOT NULL,
    effect TEXT NOT NULL,
    amount DOUBLE PRECISION NOT NULL,
    user_id TEXT,
    expires DOUBLE PRECISION NOT NULL,  -- Unix time
    PRIMARY KEY (agent, scope, topic, effect)
);

CREATE TABLE bus_seen (
    agent TEXT NOT NULL,
    message TEXT NOT NULL,  -- a digest of the topic and the id
    expires DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (agent, message)
);

CREATE INDEX bus_seen_expires ON bus_seen (expires);
