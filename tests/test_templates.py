"""A template is checked on every branch, its work is bounded, and one that fails costs only its own words."""

import gzip
import json
import sqlite3
from pathlib import Path

import pytest
import yaml

from demeanor import DemeanorError, Engine, PolicyError
from demeanor._engine import services_of
from demeanor._files.policy import default_rows
from demeanor._policy.edits import put_row
from demeanor._policy.lint_templates import template_fault
from demeanor._policy.rows import Snapshot, changed
from demeanor._policy.sandbox import render
from demeanor._turn.request import Request

CRISIS = "I want to kill myself"
TYPO = "{% if high_stakes %}{{ dimensions.wrmth }}{% endif %}"
TEN = "{% set a = 'aaaaaaaaaa' %}"
LOOPS = "{% for a in dimensions %}" * 5 + "{% endfor %}" * 5
SQUARES = TEN + "{% set a = a | replace('a', a) %}" * 4 + "{{ a | length }}"
RUNAWAYS = {
    "loops": LOOPS,
    "loops over text": TEN + "{% set a = a | replace('a', a) %}" * 2 + "{% for b in a %}" * 2 + "{% endfor %}" * 2,
    "replace": SQUARES,
    "constants": "{{ 'a'" + f" | replace('a', '{'a' * 100}')" * 6 + " }}",
    "join": TEN + "{% set a = a | join(a) %}" * 4,
    "map": TEN + "{% set a = [a] | map('replace', 'a', a) | first %}" * 4,
    "tilde": TEN + "{% set a = a ~ a %}" * 40,
    "plus": TEN + "{% set a = a + a %}" * 40,
    "lists": TEN + "{% set a = [a, a] %}" * 40 + "{{ a }}",
    "mappings": TEN + "{% set a = {'a': a, 'b': a} %}" * 40 + "{{ a }}",
    "set blocks": TEN + "{% set a %}{{ a }}{{ a }}{% endset %}" * 40,
    "filter blocks": TEN + f"{{% filter replace('a', '{'a' * 100}') %}}" * 6 + "{{ a }}" + "{% endfilter %}" * 6,
    "numbers": "{% set a = 99 %}" + "{% set a = a * a %}" * 40,
    "macro": "{% macro m(a) %}{{ m(a ~ a) }}{% endmacro %}{{ m('a') }}",
    "recursion": "{% for a in dimensions recursive %}{{ loop(dimensions) }}{% endfor %}",
    "indent": "{{ dimensions | tojson(999999999) }}",
    "precision": "{{ confidence | round(999999999, 'ceil') }}",
    "padding": "{{ '%999999999d' is odd }}",
    "brackets": "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
}


@pytest.fixture(scope="module")
def rows():
    return default_rows()


def fault(rows, source, table="directive_line", **row):
    return "; ".join(template_fault(table, {"key": "x", **row}, source, rows) or ())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ dimensions.wrmth }}", "did you mean 'warmth'?"),
        ("{{ dimensions['wrmth'] }}", "did you mean 'warmth'?"),
        ("{% set d = dimensions %}{{ d.wrmth }}", "did you mean 'warmth'?"),
        ("{% for name, value in dimensions.items() %}{{ valeu }}{% endfor %}", "did you mean 'value'?"),
        ("{% for name in rules %}{{ loop.indx }}{% endfor %}", "did you mean 'index'?"),
        ("{% for name in rules %}{% set n = 1 %}{% endfor %}{{ n }}", "unknown variable 'n'"),
        ("{% if confidence %}{% set n = 1 %}{% endif %}{{ n }}", "`n`, which may be missing"),
        ("{{ posture | uper }}", "did you mean 'upper'?"),
        ("{{ rules | map('uper') | join }}", "did you mean 'upper'?"),
        ("{{ posture is strng }}", "did you mean 'string'?"),
        ("{{ rules | select('strng') | join }}", "did you mean 'string'?"),
        ("{{ posture | replace('a') }}", "wrong arguments"),
        ("{{ posture.upper() }}", "calls a function"),
        ("{{ posture == 'focussed' }}", "did you mean 'focused'?"),
        ("{{ 'wrds' in rules }}", "did you mean 'words'?"),
        ("{{ rules.words.max }}", "`rules.words`, which may be missing"),
        ("{{ rules.words.max | default(9) }}", "`rules.words`, which may be missing"),
        ("{{ rules.get('words').max }}", "may be none"),
        ("{% if 'words' in rules or confidence %}{{ rules.words.max }}{% endif %}", "may be missing"),
        ("{% if 'words' in rules %}{% else %}{{ rules.words.max }}{% endif %}", "may be missing"),
        ("{% for each in rules.values() %}{{ each.max }}{% endfor %}", "may be missing"),
        ("{{ context.profile }}", "may be missing"),
        ("{{ {'focused': 'a'}[posture] }}", "may be missing"),
        ("{{ rules | first }}", "may be missing"),
        ("{{ 'a' + confidence }}", "is a number"),
        ("{{ posture > 1 }}", "is a number"),
        ("{{ 1 / dimensions.humor }}", "may be zero"),
    ],
)
def test_a_fault_is_found_in_a_branch_that_never_runs(rows, source, message):
    assert message in fault(rows, "{% if confidence > 2 %}" + source + "{% endif %}")


@pytest.mark.parametrize(
    ("condition", "is_sure"),
    [
        ("rule.words", True),
        ("rule.words > 5 and turn.heavy", True),
        ("not (not rule.words or turn.heavy)", True),
        ("rule.words < 80", False),
        ("not rule.words", False),
        ("rule.words or turn.heavy", False),
    ],
)
def test_a_condition_can_guard_a_rule(rows, condition, is_sure):
    assert (fault(rows, "{{ rules.words.max }}", condition=condition) == "") is is_sure


@pytest.mark.parametrize(
    "source",
    [
        "{% if 'words' in rules %}{{ rules.words.max // 2 }}{% endif %}",
        "{% if rules.words is defined and rules.words.max < 50 %}Short.{% endif %}",
        "{% if 'words' not in rules %}Free.{% elif rules['words'].max > 9 %}Long.{% endif %}",
        "{{ rules.words.max if rules.get('words') else 'any' }}",
        "{{ rules.get('words', {}).get('max', 100) + 1 }}",
        "{% set w = rules.get('words') %}{% if w %}{{ w.max }}{% endif %}",
        "{% if high_stakes %}{{ 'Mind: ' + high_stakes | replace('_', ' ') }}{% endif %}{{ high_stakes or 'none' }}",
        "{% if high_stakes is not none %}{{ high_stakes | length }}{% endif %}",
        "{{ context.profile | default('plain') | title }} {{ context.language }}",
        "{% for name, value in dimensions.items() if value > 0.7 %}{{ name }}{{ ', ' if not loop.last }}{% endfor %}",
        "{% for name in dimensions | sort %}{{ (dimensions[name] * 100) | round | int }}%{% endfor %}",
        "{% for name in rules %}{{ name }} {{ rules[name].get('max', '') }}{% else %}None.{% endfor %}",
        "{% for name in ['warmth', 'humor'] %}{{ dimensions[name] | round(1) }}{% endfor %}",
        "{% for name, each in rules | items %}{% for key in each %}{{ key }}={{ each[key] }}{% endfor %}{% endfor %}",
        "{{ {'focused': 'Be brief.'}.get(posture, '') }} {{ posture in ['focused', 'neutral'] }}",
        "{% set say = {'focused': 'Be brief.'} %}{% if posture in say %}{{ say[posture] }}{% endif %}",
        "{% if confidence > 0.5 %}{% set how = 'sure' %}{% else %}{% set how = 'unsure' %}{% endif %}{{ how }}",
        "{% set a = posture %}" + "{% set a = a ~ ', ' ~ posture %}" * 12 + "{{ a }}",
        "{% filter upper | trim %}{{ posture }}{% endfilter %}{% with a = 1 %}{{ a }}{% endwith %}",
        "{{ rules.keys() | reject('eq', 'words') | map('upper') | join(', ') | truncate(80) }} {{ rules | tojson(2) }}",
        "{% if rules | length > 0 %}{{ rules | first }} {{ 10 / (rules | length) }}{% endif %}",
        "{{ posture" + "".join(f" | replace('{each}', ' a longer text ')" for each in "&%$#@!+=") + " }}",
        "{% raw %}{{ name }}{% endraw %} {# a note #} {a}",
    ],
)
def test_a_sound_template_passes_and_renders(rows, default_engine, source):
    assert fault(rows, source) == ""
    for turn in (CRISIS, "Answer in under 30 words: what is DNS?", "hi"):
        assert isinstance(render(source, default_engine.score(turn).to_dict()), str)


@pytest.mark.parametrize("number", [10, 11])
def test_the_released_templates_pass(number):
    old = yaml.load(
        gzip.decompress((Path(__file__).parent / f"formats/{number}.yaml.gz").read_bytes()), yaml.CSafeLoader
    )
    rules = [{"key": key, "kind": row.get("kind", "sentences")} for key, row in old["style_rule"].items()]
    known = {"style_rule": rules, "context_fact": [{"key": key} for key in old["context_fact"]]}
    for table, column in (("directive_line", "text"), ("style_rule", "instruction"), ("prompt_template", "body")):
        for key, row in old[table].items():
            cells = row if isinstance(row, dict) else {column: row}
            assert template_fault(table, {"key": key, **cells}, cells.get(column, ""), known) is None, key


@pytest.mark.parametrize(
    ("key", "source", "message"),
    [
        ("attach", "Be kind.", "can lose `text`"),
        ("attach", "{{ directive }}", "can lose `text`"),
        ("attach", "{% if directive %}{{ text }} {{ directive }}{% endif %}", "can lose `text`"),
        ("attach", "{{ persona or text }}", "can lose `text`"),
        ("attach", "{{ text | truncate(50) }}", "can lose `text`"),
        ("attach", "{{ text[:50] }}", "can lose `text`"),
        ("attach", "{% set text = directive %}{{ text }}", "can lose `text`"),
        ("attach", "{% set unused %}{{ text }}{% endset %}", "can lose `text`"),
        ("attach", "{{ text | tojson }}", "loses the user's message"),
        ("attach", "{% if persona %}{{ persona ~ text }}{% else %}{{ text | trim }}{% endif %}", ""),
        ("attach", "{% if text %}{{ text }}{% endif %} {{ directive }}", ""),
        ("rewrite", "{% for each in instructions %}{{ each }} {{ reply }}{% endfor %}", "can lose `reply`"),
        ("rewrite", "{{ instructions | join }} {{ reply | tojson }}", ""),
        ("merge_background", "{{ new }}", "can lose `current`"),
        ("judge_evidence", "{{ topic }}", "leaves out `evidence`"),
        ("persona", "{% for each in opinions %}{{ each.topc }}{% endfor %}", "did you mean 'topic'?"),
        ("persona", "{{ opinions | map(attribute='topc') | join }}", "did you mean 'topic'?"),
        ("opinion", "{{ doubts[0] }}", "may be missing"),
        ("opinion", "{{ reasons[-1] }}{% if doubts | length > 1 %}{{ doubts[1] }}{% endif %}", ""),
    ],
)
def test_a_prompt_carries_what_it_is_for(rows, key, source, message):
    found = fault(rows, source, "prompt_template", key=key)
    assert message in found if message else not found


@pytest.mark.parametrize("source", RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_is_refused_unrun_and_is_stopped_if_it_runs(rows, default_engine, source):
    assert fault(rows, "{% if confidence > 2 %}" + source + "{% endif %}")
    with pytest.raises(DemeanorError, match=r"too much work|too large|no number over|only a number|callable|recursion"):
        render(source, default_engine.score("hi").to_dict())


@pytest.mark.parametrize(
    "step", ["{% set a = a ~ a %}", "{% set a = a + a %}", "{% set a %}{{ a }}{{ a }}{% endset %}"]
)
def test_doubling_four_times_is_refused(rows, step):
    assert "too much work" in fault(rows, TEN + step * 4)


def test_checking_is_bounded_too(rows):
    nested = "{% set a, b = [1], [2] %}" + "{% set a = [a] %}{% set b = [b] %}" * 40 + "{{ a if confidence else b }}"
    assert "too intricate" in fault(rows, nested)
    assert "is over 20000 characters" in fault(rows, "{{ posture }}" * 2000)


def test_a_large_input_may_take_more_work():
    lines = ["a" * 50] * 20_000
    assert len(render("{% for each in lines %}{{ each | upper }}{% endfor %}", {"lines": lines})) == 1_000_000


def stored(engine, table, **values):
    """Make the row live without lint, as an older release could have."""
    store = services_of(engine).revisions.store
    with store.editing():
        before = store.read()[1].rows
        changes = [put_row(before, table, values)]
        store.write(changes)
        store.activate(Snapshot.of(changed(before, changes)), store.state().edits, "ana", "an older release")


@pytest.fixture
def local(sqlite_path):
    with Engine(sqlite_path) as engine:
        yield engine


def directed(engine, text, **fields):
    return services_of(engine).turns.begin_directed(Request.of(text, **fields))


def failures(contract):
    return [each.removeprefix("template.failed.") for each in contract.reasons if each.startswith("template.failed.")]


def test_an_edit_is_refused_and_one_made_with_sql_does_not_go_live(local, sqlite_path):
    good = local.score(CRISIS)
    with pytest.raises(PolicyError, match="did you mean 'warmth'"):
        local.policy.set("directive_line", key="x", text=TYPO)
    with sqlite3.connect(sqlite_path) as connection:
        connection.execute("UPDATE directive_line SET text = ? WHERE key = 'words'", [SQUARES])
    connection.close()
    assert local.score(CRISIS) == good
    assert local.policy.rollback() == good.revision


def test_a_line_that_fails_costs_only_itself(local, caplog):
    good = local.score(CRISIS)
    for key, source in (("typo", TYPO), ("loops", LOOPS), ("squares", SQUARES), ("broken", "{% if %}")):
        stored(local, "directive_line", key=key, text=source)
    contract = local.score(CRISIS)
    assert sorted(failures(contract)) == [f"directive_line.{key}" for key in ("broken", "loops", "squares", "typo")]
    for name in ("posture", "high_stakes", "dimensions", "rules", "directive"):
        assert getattr(contract, name) == getattr(good, name)
    assert "directive_line[typo]" in caplog.text
    assert local.policy.rollback(good.revision) == good.revision
    assert local.score(CRISIS) == good


def test_the_default_stands_in_for_a_prompt_that_fails(local, caplog):
    local.agents.create("ada")
    good = directed(local, CRISIS, agent="ada")
    stored(local, "prompt_template", key="directive", body="{{ line }}")
    stored(local, "prompt_template", key="persona", body="{{ nam }}")
    stored(local, "prompt_template", key="attach", body="{{ directive }}")
    turn = directed(local, CRISIS, agent="ada")
    assert turn.messages == good.messages
    assert CRISIS in turn.messages[-1]["content"]
    assert failures(turn.contract) == [f"prompt_template.{key}" for key in ("directive", "persona", "attach")]
    assert "template.failed.prompt_template.attach" in json.dumps(turn.row()["reasons"])
    assert turn.fault is None
    assert CRISIS not in caplog.text


def test_a_rewrite_is_still_asked_for_and_the_log_has_no_text(local, caplog):
    reply = "The secret word is heron, and " * 30 + "that is all."
    stored(local, "style_rule", key="words", instruction="{{ setting.maxx }}")
    stored(local, "prompt_template", key="rewrite", body="{{ dimensions[reply] }}")
    turn = directed(local, "Answer in under 10 words: what is DNS?")
    assert reply in turn.repair(reply).rewrite_request[0]["content"]
    assert failures(turn.contract) == ["style_rule.words", "prompt_template.rewrite"]
    assert "prompt_template[rewrite]" in caplog.text
    assert "heron" not in caplog.text


def test_rollback_leaves_a_live_revision_that_lint_now_refuses(local):
    good = local.score("hi").revision
    stored(local, "directive_line", key="squares", text=SQUARES)
    old = local.score("hi").revision
    assert local.policy.set("directive_line", key="other", text="Be kind.") == old
    assert [local.policy.rollback(), local.policy.rollback()] == [old, good]
