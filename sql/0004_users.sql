CREATE TABLE user_preference (
    user_id TEXT NOT NULL,
    preference TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,  -- as of `updated`; it fades when read
    source TEXT NOT NULL,
    updated DOUBLE PRECISION NOT NULL,     -- Unix time
    last_request TEXT NOT NULL,            -- a short digest, so that a retry counts once
    PRIMARY KEY (user_id, preference)
);

CREATE TABLE preference_event (
    user_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    day TEXT NOT NULL,  -- no finer, or the time would link the user to a row of telemetry
    preference TEXT NOT NULL,
    source TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_id, number)
);
