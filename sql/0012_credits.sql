-- Who made each edit that an entry of policy_history published. row_id is a hash, so no text of a row is here.
CREATE TABLE policy_credit (
    number INTEGER NOT NULL,
    row_id TEXT NOT NULL,
    authors TEXT NOT NULL,
    PRIMARY KEY (number, row_id)
);
