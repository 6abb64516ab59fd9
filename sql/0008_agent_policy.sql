-- Policy for agents.

CREATE TABLE agent_preset (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    openness DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    conscientiousness DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    extraversion DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    agreeableness DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    neuroticism DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    bias_strength DOUBLE PRECISION NOT NULL DEFAULT 0.5,
    PRIMARY KEY (key)
);

CREATE TABLE influence (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE influence_effect (
    influence TEXT NOT NULL,
    dimension TEXT NOT NULL,
    delta DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (influence, dimension)
);

CREATE TABLE agent_posture_target (
    agent TEXT NOT NULL,
    posture TEXT NOT NULL,
    dimension TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (agent, posture, dimension)
);

CREATE TABLE agent_contract_rule (
    agent TEXT NOT NULL,
    key TEXT NOT NULL,
    rule TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    maximum INTEGER NOT NULL DEFAULT 0,
    permit INTEGER NOT NULL DEFAULT 0,
    priority INTEGER NOT NULL DEFAULT 25,
    PRIMARY KEY (agent, key)
);

CREATE TABLE agent_signal_phrase (
    agent TEXT NOT NULL,
    signal TEXT NOT NULL,
    phrase TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL DEFAULT 0.9,
    enabled INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (agent, signal, phrase)
);

CREATE TABLE agent_style_phrase (
    agent TEXT NOT NULL,
    rule TEXT NOT NULL,
    phrase TEXT NOT NULL,
    cut INTEGER NOT NULL DEFAULT 1,
    replacement TEXT,
    level DOUBLE PRECISION,
    enabled INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (agent, rule, phrase)
);

CREATE TABLE appraisal (
    key TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    valence DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    arousal DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    PRIMARY KEY (key)
);

CREATE TABLE background_slot (
    key TEXT NOT NULL,
    pattern TEXT NOT NULL,
    attitude INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key)
);

CREATE TABLE opinion_theme (
    trait TEXT NOT NULL,
    pattern TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (trait, pattern)
);

CREATE TABLE evidence_word (
    pattern TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (pattern)
);

CREATE TABLE agent_band (
    scale TEXT NOT NULL,
    words TEXT NOT NULL,
    at_least DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (scale, words)
);

CREATE TABLE agent_wording (
    pattern TEXT NOT NULL,
    replacement TEXT NOT NULL,
    PRIMARY KEY (pattern)
);
