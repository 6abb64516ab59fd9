"""From signals to a contract. Pure: the same turn and revision always give the same decision."""
