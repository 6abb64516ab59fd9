-- The policy tables. References, ranges and syntax are checked when the rows compile, so that a half-made edit
-- is reported and never served. The triggers that log edits are made from the same table list at start-up.

CREATE TABLE brain_config (
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (key)
);

CREATE TABLE posture (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    delivery TEXT NOT NULL DEFAULT 'stream',
    PRIMARY KEY (key)
);

CREATE TABLE posture_target (
    posture TEXT NOT NULL,
    dimension TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (posture, dimension)
);

CREATE TABLE posture_vote (
    signal TEXT NOT NULL,
    posture TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL DEFAULT 1.0,
    PRIMARY KEY (signal, posture)
);

CREATE TABLE signal (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    family TEXT NOT NULL DEFAULT 'situation',
    threshold DOUBLE PRECISION NOT NULL DEFAULT 0.35,
    heavy INTEGER NOT NULL DEFAULT 0,
    sentence_threshold DOUBLE PRECISION,
    carry DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    inherits DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    background INTEGER NOT NULL DEFAULT 0,
    frames INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key)
);

CREATE TABLE signal_family (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    gate TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE signal_phrase (
    signal TEXT NOT NULL,
    phrase TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL DEFAULT 0.9,
    PRIMARY KEY (signal, phrase)
);

CREATE TABLE signal_pattern (
    signal TEXT NOT NULL,
    pattern TEXT NOT NULL,
    weight DOUBLE PRECISION NOT NULL DEFAULT 0.9,
    PRIMARY KEY (signal, pattern)
);

CREATE TABLE signal_exception (
    signal TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (signal, pattern)
);

CREATE TABLE signal_example (
    signal TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (signal, text)
);

CREATE TABLE signal_counterexample (
    signal TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (signal, text)
);

CREATE TABLE signal_adjustment (
    key TEXT NOT NULL,
    signal TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    scale DOUBLE PRECISION NOT NULL DEFAULT 1.0,
    floor DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    PRIMARY KEY (key)
);

CREATE TABLE signal_effect (
    signal TEXT NOT NULL,
    dimension TEXT NOT NULL,
    delta DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (signal, dimension)
);

CREATE TABLE language (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    covered INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key)
);

CREATE TABLE language_word (
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (language, word)
);

CREATE TABLE humor_gate (
    key TEXT NOT NULL,
    effect TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE clamp (
    key TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    high_stakes TEXT,
    priority INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key)
);

CREATE TABLE clamp_bound (
    clamp TEXT NOT NULL,
    dimension TEXT NOT NULL,
    floor DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    ceiling DOUBLE PRECISION NOT NULL DEFAULT 1.0,
    PRIMARY KEY (clamp, dimension)
);

CREATE TABLE preference (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    weight DOUBLE PRECISION NOT NULL DEFAULT 0.6,
    PRIMARY KEY (key)
);

CREATE TABLE preference_cue (
    signal TEXT NOT NULL,
    preference TEXT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (signal, preference)
);

CREATE TABLE context_fact (
    key TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE contract_rule (
    key TEXT NOT NULL,
    rule TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    maximum INTEGER NOT NULL DEFAULT 0,
    permit INTEGER NOT NULL DEFAULT 0,
    priority INTEGER NOT NULL DEFAULT 0,
    clamp TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE style_rule (
    key TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'sentences',
    description TEXT NOT NULL DEFAULT '',
    repair TEXT NOT NULL DEFAULT 'cut',
    threshold DOUBLE PRECISION NOT NULL DEFAULT 0.6,
    cut_threshold DOUBLE PRECISION,
    ends_at_comma INTEGER NOT NULL DEFAULT 0,
    in_lists INTEGER NOT NULL DEFAULT 1,
    needs_language INTEGER NOT NULL DEFAULT 1,
    repeats INTEGER NOT NULL DEFAULT 0,
    instruction TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE style_phrase (
    rule TEXT NOT NULL,
    phrase TEXT NOT NULL,
    cut INTEGER NOT NULL DEFAULT 1,
    replacement TEXT,
    level DOUBLE PRECISION,
    PRIMARY KEY (rule, phrase)
);

CREATE TABLE style_pattern (
    rule TEXT NOT NULL,
    pattern TEXT NOT NULL,
    cut INTEGER NOT NULL DEFAULT 1,
    replacement TEXT,
    level DOUBLE PRECISION,
    PRIMARY KEY (rule, pattern)
);

CREATE TABLE style_exception (
    rule TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (rule, pattern)
);

CREATE TABLE style_example (
    rule TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (rule, text)
);

CREATE TABLE style_guard (
    rule TEXT NOT NULL,
    label TEXT NOT NULL,
    context TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (rule, label)
);

CREATE TABLE prompt_template (
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (key)
);

CREATE TABLE directive_line (
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    condition TEXT NOT NULL DEFAULT '',
    position INTEGER NOT NULL DEFAULT 50,
    PRIMARY KEY (key)
);

CREATE TABLE feedback_reason (
    key TEXT NOT NULL,
    misread INTEGER NOT NULL DEFAULT 0,
    rule TEXT NOT NULL DEFAULT '',
    preference TEXT NOT NULL DEFAULT '',
    step DOUBLE PRECISION NOT NULL DEFAULT 0.0,
    PRIMARY KEY (key)
);

CREATE TABLE regression_case (
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (key)
);
