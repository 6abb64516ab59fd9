"""One database, and the services on it. Adapters are handed this; users get the Engine in front of it."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from demeanor._agents.roster import Agents
from demeanor._agents.state import AgentStates
from demeanor._policy.rows import Snapshot
from demeanor._runtime.compiler import Compiler, Progress
from demeanor._runtime.preferences import Preferences
from demeanor._runtime.revisions import Revisions
from demeanor._runtime.telemetry import Telemetry
from demeanor._runtime.users import Users
from demeanor._store.caches import Caches
from demeanor._store.policy import PolicyStore
from demeanor._store.schema import connect, migrate
from demeanor._store.telemetry import TelemetryStore
from demeanor._turn.begin import Turns
from demeanor._turn.record import Recorder

if TYPE_CHECKING:
    from demeanor._runtime.editing import LiveRows
    from demeanor._runtime.editor import PolicyEditor


class Services:
    def __init__(
        self, db: str | os.PathLike[str] | None, pinned: str | None, progress: Progress | None, *, require_encoder: bool
    ) -> None:
        self.db = connect(db)
        self.store = PolicyStore(self.db)
        compiler = Compiler(Caches(self.db), progress, require_encoder=require_encoder)
        migrate(self.db, lambda: _seed(self.store, compiler.progress))
        self.revisions = Revisions(self.store, compiler, pinned)
        self.preferences = Preferences(self.db)
        self.telemetry = Telemetry(TelemetryStore(self.db), self.preferences)
        self.users = Users(self.revisions, self.preferences)
        self.states = AgentStates(self.revisions)
        self.agents = Agents(self.revisions, self.states)
        self.recorder = Recorder(self.revisions, self.telemetry, self.preferences, self.states)
        self.turns = Turns(self.revisions, self.preferences, self.states, self.recorder)

    # Editing needs YAML and lint, which would slow every start.

    @cached_property
    def policy(self) -> "PolicyEditor":
        from demeanor._runtime.editor import PolicyEditor

        return PolicyEditor(self.revisions)

    @cached_property
    def live_rows(self) -> "LiveRows":
        from demeanor._runtime.editing import LiveRows

        return LiveRows(self.revisions)


def _seed(store: PolicyStore, progress: Progress) -> None:
    from demeanor._files.policy import default_rows

    label = "Writing the default policy"
    progress(label, 0, 2)
    snapshot = Snapshot.of(default_rows())
    progress(label, 1, 2)
    store.seed(snapshot)
    progress(label, 2, 2)
