"""Rows that have passed lint, indexed for deciding and checking. A Policy never changes."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from demeanor._policy import tables
from demeanor._policy.conditions import Facts, condition
from demeanor._policy.defaults import with_defaults
from demeanor._policy.overrides import OVERRIDES, overridden
from demeanor._policy.profiles import lineage, own_rows
from demeanor._policy.rows import Row, Snapshot
from demeanor._policy.templates import MESSAGE, render_prompt
from demeanor._text.fold import fold
from demeanor._text.layered_matcher import LayeredMatcher
from demeanor._text.matcher import Expression, Matcher
from demeanor._text.sentences import Splitter

_INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]+")


class Policy:
    def __init__(self, snapshot: Snapshot, under: "Policy | None" = None, profile: str = "") -> None:
        """`under` is a policy that these rows were made from. What it compiled from the same tables is shared."""
        self.snapshot, self.profile, self._under = snapshot, profile, under
        self.revision = snapshot.revision
        self.rows = with_defaults(snapshot.rows)
        settings = {row["key"]: row["value"] for row in self.rows["brain_config"]}
        self.enabled: bool = settings[tables.ENABLED]
        self.engine: dict[str, Any] = settings[tables.ENGINE]
        self.voting: dict[str, Any] = settings[tables.PROFILES]
        self.reading: dict[str, Any] = settings[tables.SIGNALS]
        self.humor: dict[str, Any] = settings[tables.HUMOR]
        self.stakes: dict[str, Any] = settings[tables.STAKES]
        self.prompt: dict[str, Any] = settings[tables.PROMPT]
        self.telemetry: dict[str, Any] = settings[tables.TELEMETRY]
        self.signals = self.keyed("signal")
        self.postures = self.keyed("posture")
        self.preferences = self.keyed("preference")
        self.style_rules = self.keyed("style_rule")
        self._for_agents: dict[tuple[tuple[str, ...], bool], Policy] = {}
        self._matchers: dict[str, Matcher] = {}
        self._groups: dict[tuple[str, str], dict[str, list[Row]]] = {}
        self._signal_facts: dict[str, dict[str, tuple[str, float]]] = {}
        self._conditions: dict[str, list[tuple[Any, Row]]] = {}

    def shares(self, other: "Policy", *names: str) -> bool:
        return all(self.rows[name] is other.rows[name] for name in names)

    def _owner(self, *names: str) -> "Policy":
        """The lowest policy that has these very tables."""
        return self._under._owner(*names) if self._under and self.shares(self._under, *names) else self  # noqa: SLF001

    def keyed(self, table: str) -> dict[str, Row]:
        return {row["key"]: row for row in self.rows[table]}

    def where(self, table: str, column: str, value: str) -> list[Row]:
        if (table, column) not in self._groups:
            if (owner := self._owner(table)) is not self:
                return owner.where(table, column, value)
            groups = defaultdict(list)
            for row in self.rows[table]:
                groups[row[column]].append(row)
            self._groups[table, column] = groups
        return self._groups[table, column].get(value, [])

    def holding(self, table: str, facts: Facts) -> list[Row]:
        """The table's rows whose condition holds."""
        if table not in self._conditions:
            self._conditions[table] = [(condition(row["condition"]).holds, row) for row in self.rows[table]]
        return [row for holds, row in self._conditions[table] if holds(facts)]

    def put_signals(self, facts: Facts, space: str, strengths: Mapping[str, float]) -> None:
        if space not in self._signal_facts:
            self._signal_facts[space] = {key: (f"{space}.{key}", row["threshold"]) for key, row in self.signals.items()}
        known, values, present = self._signal_facts[space], facts.values, facts.present
        for signal, strength in strengths.items():
            name, threshold = known[signal]
            values[name] = strength
            if strength >= threshold:
                present.add(name)
            else:
                present.discard(name)

    def scopes_with_overrides(self, scopes: Iterable[str]) -> tuple[str, ...]:
        return tuple(scope for scope in scopes if any(self.where(table, "agent", scope) for table in OVERRIDES))

    def for_agent(self, scopes: tuple[str, ...], *, clamped: bool = False) -> "Policy":
        """The same revision, as an agent with these overrides sees it."""
        if scopes and (scopes, clamped) not in self._for_agents:
            rows = overridden(self.rows, scopes, clamped=clamped)
            self._for_agents[scopes, clamped] = Policy(replace(self.snapshot, rows=rows), self, self.profile)
        return self._for_agents[scopes, clamped] if scopes else self

    def table_matcher(self, table: str) -> Matcher:
        """Over a table's `pattern` column."""
        if (owner := self._owner(table)) is not self:
            return owner.table_matcher(table)
        if table not in self._matchers:
            expressions = [Expression(table, row["pattern"], False, False, table, row) for row in self.rows[table]]
            self._matchers[table] = Matcher(expressions)
        return self._matchers[table]

    def matcher_of(self, signal: str) -> Matcher:
        """Over one signal's patterns."""
        if (owner := self._owner("signal_pattern")) is not self:
            return owner.matcher_of(signal)
        if (name := f"signal_pattern {signal}") not in self._matchers:
            rows = self.where("signal_pattern", "signal", signal)
            self._matchers[name] = Matcher(
                [Expression(signal, row["pattern"], False, False, "signal_pattern", row) for row in rows]
            )
        return self._matchers[name]

    def render(self, template: str, **variables: Any) -> str:
        return render_prompt(template, self.where("prompt_template", "key", template)[0]["body"], variables)

    def frame(self, directive: str, persona: str = "") -> str:
        """What goes round the user's message, with MESSAGE in its place."""
        directive, persona = directive.replace(MESSAGE, ""), persona.replace(MESSAGE, "")
        return self.render("attach", text=MESSAGE, directive=directive, persona=persona) or MESSAGE

    @cached_property
    def signal_matcher(self) -> Matcher:
        under = self._under.signal_matcher if self._under else None
        return self._matcher("signal", "signal", under, self.signals.keys() - self._format_cues)

    @cached_property
    def format_matcher(self) -> Matcher:
        """Its cues are in nearly every text, so they are looked for only in a sentence that names formatting."""
        under = self._under.format_matcher if self._under else None
        return self._matcher("signal", "signal", under, {*self._format_cues, *self.reading["formats"]["subjects"]})

    @property
    def _format_cues(self) -> set[str]:
        return {signal for role, signal in self.reading["formats"].items() if role.endswith("_cue")}

    @cached_property
    def style_matcher(self) -> Matcher:
        return self._matcher("style", "rule", self._under.style_matcher if self._under else None, self.style_rules)

    @cached_property
    def echo_matcher(self) -> Matcher:
        """The only rules that are looked for in every user's message."""
        return self._matcher(
            "style", "rule", None, {key for key, row in self.style_rules.items() if row["kind"] == "echo"}
        )

    def _matcher(self, prefix: str, owner: str, under: Matcher | None, among: Container[str]) -> Matcher:
        columns = {"phrase": "phrase", "pattern": "pattern", "exception": "pattern"}
        if under and self._owner(*(f"{prefix}_{kind}" for kind in columns)) is not self:
            return under
        expressions = [
            Expression(row[owner], row[column], kind == "phrase", kind == "exception", f"{prefix}_{kind}", row)
            for kind, column in columns.items()
            for row in self.rows[f"{prefix}_{kind}"]
            if row[owner] in among
        ]
        return LayeredMatcher(under, expressions) if under else Matcher(expressions)

    @cached_property
    def profile_rules(self) -> frozenset[str]:
        """The rows of `contract_rule` that the profile adds or changes."""
        layers = (row for name in lineage(self.rows, self.profile) for row in own_rows(self.rows, name))
        return frozenset(row["name"] for row in layers if row["target"] == "contract_rule")

    @cached_property
    def idle_signals(self) -> frozenset[str]:
        """Those that only say what a text is not. They help to read it, and are no part of a decision."""
        host, requests, story = (self.reading[part] for part in ("host", "requests", "story"))
        return frozenset((host["other"], host["ban_cue"], requests["nothing"], story["outside"]))

    @cached_property
    def taught_sentences(self) -> frozenset[str]:
        owner = self._owner("style_example")
        return frozenset(row["text"] for row in self.rows["style_example"]) if owner is self else owner.taught_sentences

    def is_ordinary(self, word: str) -> bool:
        """Whether the examples have the word mostly without a capital, so that it is unlikely to be a name."""
        return word.lower() in self._owner("style_example", "signal_example")._ordinary_words  # noqa: SLF001

    @cached_property
    def _ordinary_words(self) -> frozenset[str]:
        texts = "\n".join(row["text"] for table in ("style_example", "signal_example") for row in self.rows[table])
        counts = Counter(_INNER_WORD.findall(texts))
        return frozenset(word for word, count in counts.items() if word.islower() and count > 3 * counts[word.title()])

    @cached_property
    def language_words(self) -> dict[str, frozenset[str]]:
        if (owner := self._owner("language", "language_word")) is not self:
            return owner.language_words
        return {
            language: frozenset(fold(row["word"]) for row in self.where("language_word", "language", language))
            for language in self.keyed("language")
        }

    @cached_property
    def covered_languages(self) -> list[str]:
        return [row["key"] for row in self.rows["language"] if row["covered"]]

    @cached_property
    def splitter(self) -> Splitter:
        common = frozenset().union(*(self.language_words[language] for language in self.covered_languages))
        settings = self.engine["check"]
        blocks = tuple((opener, closer) for opener, closer in settings["markup_blocks"])
        return Splitter(
            frozenset(map(str.lower, settings["abbreviations"])), common, blocks, frozenset(settings["lone_tags"])
        )
