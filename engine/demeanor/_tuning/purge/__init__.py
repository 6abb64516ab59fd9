"""Erase a text wherever it is stored, and say where it must stay.

| Module | Job |
|---|---|
| `search` | What counts as the text, and what was found |
| `policy` | The live rows, the draft, the change log, stored revisions and the caches |
| `records` | Every other table |
"""

from dataclasses import asdict
from typing import Any

from demeanor._errors import ConflictError
from demeanor._policy.rows import digest, serialized
from demeanor._policy.tables import TABLES
from demeanor._services import Services
from demeanor._tuning.purge.policy import PolicyPurge
from demeanor._tuning.purge.records import RecordPurge
from demeanor._tuning.purge.search import Search


def purge(
    services: Services, text: str, *, dry_run: bool = False, author: str | None = None, previewed: str | None = None
) -> dict[str, Any]:
    """`found` is what goes and `kept` what cannot. With `previewed`, a dry run's `fingerprint`, nothing else goes."""
    search, splitter = Search(text), services.revisions.policy().splitter
    services.revisions.settle(quiet=True)
    with services.db.transaction() if dry_run else services.store.editing():
        policy, records = PolicyPurge(services, search), RecordPurge(services.db, search, splitter)
        found = [asdict(each) for each in sorted(search.found)]
        fingerprint = digest(serialized([found, records.count]))
        if not dry_run:
            if previewed not in (None, fingerprint):
                raise ConflictError("nothing was erased, because what holds that text has changed since the preview")
            policy.erase(author)
            records.erase()
    if not dry_run:
        services.db.scrub()
    return {
        "rows": sorted({(each.table, each.text) for each in search.found if each.table in TABLES}),
        "revisions": len(policy.revisions),
        "other_records": policy.records + records.count,
        "found": found,
        "kept": [asdict(each) for each in sorted(search.kept)],
        "fingerprint": fingerprint,
    }
