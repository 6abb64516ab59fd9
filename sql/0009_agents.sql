CREATE TABLE agent (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    preset TEXT NOT NULL,
    background TEXT NOT NULL,
    goals TEXT NOT NULL,  -- JSON
    openness DOUBLE PRECISION NOT NULL,
    conscientiousness DOUBLE PRECISION NOT NULL,
    extraversion DOUBLE PRECISION NOT NULL,
    agreeableness DOUBLE PRECISION NOT NULL,
    neuroticism DOUBLE PRECISION NOT NULL,
    bias_strength DOUBLE PRECISION NOT NULL,
    mood_valence DOUBLE PRECISION NOT NULL,
    mood_arousal DOUBLE PRECISION NOT NULL,
    mood_at DOUBLE PRECISION NOT NULL  -- Unix time, from which the mood fades
);

CREATE TABLE agent_background (
    agent TEXT NOT NULL,
    number BIGINT NOT NULL,
    at TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (agent, number)
);

CREATE TABLE agent_opinion (
    agent TEXT NOT NULL,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    stance DOUBLE PRECISION NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (agent, topic)
);

CREATE TABLE agent_opinion_event (
    agent TEXT NOT NULL,
    number BIGINT NOT NULL,
    at TEXT NOT NULL,
    relation TEXT NOT NULL,
    evidence TEXT NOT NULL,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    stance DOUBLE PRECISION NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (agent, number)
);

CREATE TABLE agent_relationship (
    agent TEXT NOT NULL,
    type TEXT NOT NULL,  -- of the other party: user or agent
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    context TEXT NOT NULL,
    user_id TEXT,        -- the id again, if it is a user's
    valence DOUBLE PRECISION NOT NULL,
    turns BIGINT NOT NULL,
    updated DOUBLE PRECISION NOT NULL,
    last_request TEXT NOT NULL,
    PRIMARY KEY (agent, type, id)
);

CREATE INDEX agent_relationship_user ON agent_relationship (user_id);

-- Deep calls in the current minute, for each pair.
CREATE TABLE agent_call (
    agent TEXT NOT NULL,
    source TEXT NOT NULL,
    minute BIGINT NOT NULL,
    calls INTEGER NOT NULL,
    PRIMARY KEY (agent, source)
);
