from functools import partial

from demeanor._lines import decide_line
from demeanor._suite.cases import standard_cases
from demeanor._suite.run import run_case


def test_the_default_policy_has_no_problems(default_engine):
    assert default_engine.policy.lint() == []


def test_the_default_policy_passes_its_suite(default_engine):
    revision = default_engine._live.current()
    decide = partial(decide_line, default_engine)
    outcomes = [run_case(case, revision, decide) for case in standard_cases(revision.policy.rows)]
    assert {outcome.case.name: outcome.failures for outcome in outcomes if outcome.failures} == {}
