from functools import partial

from demeanor._engine import services_of
from demeanor._suite.cases import standard_cases
from demeanor._suite.run import run_case
from demeanor._turn.lines import decide_line


def test_the_default_policy_has_no_problems(default_engine):
    assert default_engine.policy.lint() == []


def test_the_default_policy_passes_its_suite(default_engine):
    revision = services_of(default_engine).revisions.current()
    decide = partial(decide_line, services_of(default_engine).turns)
    outcomes = [run_case(case, revision, decide) for case in standard_cases(revision.policy.rows)]
    assert {outcome.case.name: outcome.failures for outcome in outcomes if outcome.failures} == {}
