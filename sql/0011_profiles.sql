CREATE TABLE profile (
    key TEXT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    parent TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

CREATE TABLE profile_row (
    profile TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    cells TEXT NOT NULL,
    PRIMARY KEY (profile, target, name)
);

CREATE TABLE model_choice (
    key TEXT NOT NULL,
    model TEXT NOT NULL,
    posture TEXT NOT NULL DEFAULT '',
    profile TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (key)
);

ALTER TABLE route ADD COLUMN profile TEXT NOT NULL DEFAULT '';

ALTER TABLE agent ADD COLUMN profile TEXT NOT NULL DEFAULT '';

-- Who made each edit that an entry of policy_history published. row_id is a hash, so no text of a row is here.
CREATE TABLE policy_credit (
    number INTEGER NOT NULL,
    row_id TEXT NOT NULL,
    authors TEXT NOT NULL,
    PRIMARY KEY (number, row_id)
);
