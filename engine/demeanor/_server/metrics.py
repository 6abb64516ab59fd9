"""Prometheus metrics. No label comes from a request, so their number is bounded by the policy."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from demeanor._check.results import RepairResult
from demeanor._turn.turn import Turn

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 20)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.turns = Counter("demeanor_turns", "Turns through the proxy.", ["posture", "status"], registry=registry)
        self.violations = Counter("demeanor_violations", "Replies that broke a rule.", ["rule"], registry=registry)
        self.faults = Counter("demeanor_faults", "Turns with a fault, by its kind.", ["kind"], registry=registry)
        self.fallbacks = Counter("demeanor_fallbacks", "Turns that fell back, by cause.", ["cause"], registry=registry)
        self.degraded = Gauge("demeanor_degraded", "1 for each part that is degraded.", ["part"], registry=registry)
        self.refused = Counter("demeanor_refused", "Requests turned away.", ["status"], registry=registry)
        self.dropped = Counter("demeanor_telemetry_dropped", "Rows of telemetry that were lost.", registry=registry)
        self.unlearned = Counter("demeanor_requests_unlearned", "Standing requests that were lost.", registry=registry)
        self.decision = Histogram("demeanor_decision_seconds", "Time to score.", buckets=_SECONDS, registry=registry)
        self.open_requests = Gauge("demeanor_open_requests", "Requests under way.", registry=registry)
        self.rejected = Gauge("demeanor_policy_problems", "Problems in rejected policy rows.", registry=registry)
        self.revision = Gauge("demeanor_revision", "The revision that is serving.", ["revision"], registry=registry)

    def count(self, turn: Turn) -> None:
        result = turn.result
        status = result.status if isinstance(result, RepairResult) else "checked" if result else "skipped"
        self.turns.labels(turn.contract.posture, status).inc()
        for rule in {violation.rule for violation in result.violations} if result else ():
            self.violations.labels(rule).inc()
        if turn.fault:
            self.faults.labels(turn.fault).inc()
