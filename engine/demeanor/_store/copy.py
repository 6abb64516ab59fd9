"""Copy a whole SQLite database into a new one, of either kind."""

from demeanor._errors import InputError, PolicyError
from demeanor._policy.lint import lint
from demeanor._policy.tables import TABLES
from demeanor._store.database import Database
from demeanor._store.policy import PolicyStore
from demeanor._store.schema import migrate

_PAGE = 2000


def copy_database(source: Database, target: Database) -> dict[str, int]:
    """One consistent state, in one transaction. Returns the number of rows of each table."""
    if source.dialect != "sqlite":
        raise InputError("the source must be a SQLite file; PostgreSQL has pg_dump")
    counts: dict[str, int] = {}

    def fill() -> None:
        with source.transaction():
            _, snapshot, unreadable = PolicyStore(source).read()
            if problems := unreadable or lint(snapshot.rows):
                raise PolicyError(problems)
            PolicyStore(target).fill(snapshot)
            counts.update({name: len(rows) for name, rows in snapshot.rows.items()})
            ours = target.columns().keys() & source.columns().keys()
            for table in sorted(ours - {*TABLES, "schema_migration"}):
                counts[table] = _copy_table(source, target, table)

    if "schema_migration" not in target.columns():
        migrate(target, fill)
    if not counts:
        raise InputError(f"{target.location} already holds a Demeanor database; copy into an empty one")
    return counts


def _copy_table(source: Database, target: Database, table: str) -> int:
    # The change log's ids come from the target's own sequence, in the same order.
    columns = [name for name in target.columns()[table] if (table, name) != ("policy_change", "id")]
    count = last = 0
    page = f"SELECT rowid AS place, {', '.join(columns)} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {_PAGE}"
    while rows := source.query(page, last):
        count, last = count + len(rows), rows[-1]["place"]
        target.insert(table, ({name: row[name] for name in columns} for row in rows))
    return count
