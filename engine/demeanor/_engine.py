"""The Engine: the library's front door, which joins the store to the pure core."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from demeanor._check.check import check
from demeanor._check.repair import Repair
from demeanor._check.results import CheckResult, RepairResult
from demeanor._contract import Contract, as_contract
from demeanor._decide.explain import explained
from demeanor._errors import InputError, shown
from demeanor._policy.rows import Snapshot
from demeanor._runtime.agents import Agents
from demeanor._runtime.compiler import Compiler, Progress
from demeanor._runtime.live import Live
from demeanor._runtime.minds import Minds
from demeanor._runtime.preferences import Preferences
from demeanor._runtime.telemetry import Delivery, Telemetry, turn_record
from demeanor._runtime.turns import Turns
from demeanor._runtime.users import Users
from demeanor._store.caches import Caches
from demeanor._store.policy import PolicyStore
from demeanor._store.schema import connect, migrate
from demeanor._store.telemetry import TelemetryStore

if TYPE_CHECKING:
    from demeanor._runtime.policy import PolicyEditor

Content = str | Sequence[Mapping[str, Any]]
History = Sequence[Mapping[str, Any]] | None


class Engine:
    """Scores turns and checks replies by the policy in a database. One instance can serve many threads.

    `db` is a path or a postgresql:// URL; by default DEMEANOR_DB, or a file in the user's data folder. A new database
    is seeded with the default policy. `revision` pins a stored revision, and `require_encoder` makes a missing encoder
    an error. `progress(label, done, total)` is called during slow work, such as the first compile.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        revision: str | None = None,
        require_encoder: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._db = connect(db)
        store, compiler = PolicyStore(self._db), Compiler(Caches(self._db), progress, require_encoder=require_encoder)
        migrate(self._db, lambda: _seed(store, compiler.progress))
        self._live = Live(store, compiler, revision)
        self._preferences, self._minds = Preferences(self._db), Minds(self._live)
        self._turns = Turns(self._live, self._preferences, self._minds)
        self._telemetry = Telemetry(TelemetryStore(self._db), self._preferences)
        self.users = Users(self._live, self._preferences)
        self.agents = Agents(self._live, self._minds)
        if require_encoder:
            self._live.current()

    @cached_property
    def policy(self) -> "PolicyEditor":
        from demeanor._runtime.policy import PolicyEditor

        return PolicyEditor(self._live)

    def score(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
    ) -> Contract:
        """The contract for a turn. It stores nothing. `preferences` outrank those stored for `user`.

        `agent` is the one that speaks, and `source_agent` the one that it speaks to, if that is no person.
        """
        return self._turns.decide(text, history, user, agent, preferences, source_agent).contract

    def explain(
        self,
        text: Content,
        history: History = None,
        user: str | None = None,
        agent: str | None = None,
        *,
        preferences: Mapping[str, Any] | None = None,
        source_agent: str | None = None,
    ) -> dict[str, Any]:
        """The contract as JSON, with the evidence for it and the rows responsible under `explanation`."""
        return explained(self._turns.decide(text, history, user, agent, preferences, source_agent), text)

    def check(self, contract: Contract | Mapping[str, Any], reply: str) -> CheckResult:
        return CheckResult(check(_reply(reply), self._turns.lens(as_contract(contract))))

    def repair(self, contract: Contract | Mapping[str, Any], reply: str, *, rewrite: str | None = None) -> RepairResult:
        """Cut filler, with no model. If more is needed, the result has a `rewrite_request`.

        Run that, and call again with the answer as `rewrite`. It is kept if it breaks no rule and changes no fact.
        """
        repair = Repair(_reply(reply), self._turns.lens(as_contract(contract)))
        if rewrite is not None and repair.request():
            repair.offer(_reply(rewrite))
        return repair.result()

    def record(
        self,
        contract: Contract | Mapping[str, Any],
        result: CheckResult | None = None,
        model: str | None = None,
        *,
        user: str | None = None,
        directive_applied: bool = True,
        latency_ms: float | None = None,
    ) -> None:
        """Store telemetry for a turn, and learn its standing requests. `user` defaults to the one scored for."""
        number = isinstance(latency_ms, int | float) and not isinstance(latency_ms, bool)
        if latency_ms is not None and not (number and 0 <= latency_ms < 1e12):
            raise InputError(f"latency_ms must be a number from 0 up, not {shown(latency_ms)}")
        contract = as_contract(contract)
        self._turns.learn(contract, user)
        policy = self._live.policy()
        if row := turn_record(contract, result, Delivery(model, directive_applied, latency_ms), policy):
            self._telemetry.write([row], policy)

    def feedback(
        self, contract_id: str, rating: str, reason: str | None = None, user: str | None = None
    ) -> dict[str, Any]:
        """Rate a recorded turn `up` or `down`. With a user, a reason moves a preference a little, once."""
        return self._telemetry.feedback(contract_id, rating, reason, user, self._live.policy())

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _reply(reply: object) -> str:
    if not isinstance(reply, str):
        raise InputError(f"reply must be a string, not {shown(reply)}")
    return reply


def _seed(store: PolicyStore, progress: Progress) -> None:
    from demeanor._files.policy import default_rows

    label = "Writing the default policy"
    progress(label, 0, 2)
    snapshot = Snapshot.of(default_rows())
    progress(label, 1, 2)
    store.seed(snapshot)
    progress(label, 2, 2)
