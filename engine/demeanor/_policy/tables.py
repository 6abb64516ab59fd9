"""Every policy table, described once. Linting, triggers, YAML, the admin's forms and the reference all read this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from demeanor._errors import InputError, shown, suggest
from demeanor._policy.bus import INCOMING, NUDGES, OUTGOING
from demeanor._vocabulary import DIMENSIONS, MIDPOINT, POSTURES, TRAITS

ENABLED = "conversation_engine_enabled"
ENGINE = "conversation_engine_policy"
PROFILES = "conversation_posture_profiles"
SIGNALS = "conversation_signal_policy"
HUMOR = "conversation_humor_policy"
STAKES = "conversation_high_stakes_policy"
PROMPT = "conversation_prompt_policy"
TELEMETRY = "conversation_telemetry_policy"
GROUPS = (ENABLED, ENGINE, PROFILES, SIGNALS, HUMOR, STAKES, PROMPT, TELEMETRY)

MODES = ("enforce", "observe", "off")  # from the most that the proxy does to the least
FACET_KINDS = ("hexaco", "adaptation", "value", "boundary", "interest", "goal")
COUNTED_KINDS = ("sentences", "questions", "emoji", "term", "ban", "leak")
CHECK_KINDS = (*COUNTED_KINDS, "echo", "length", "opening", "register", "required", "format")
FORMATS = ("dashes", "headings", "bold", "lists", "tables", "links", "code_marks", "dividers", "block_quotes")

Type = Literal["text", "number", "integer", "flag", "json", "pattern", "condition", "template"]
REQUIRED: Any = object()


@dataclass(frozen=True)
class Column:
    name: str
    help: str
    type: Type = "text"
    default: Any = REQUIRED
    refers: str | None = None  # the table whose `key` this names
    choices: tuple[str, ...] = ()
    range: tuple[float, float] | None = None
    added: bool = False  # a release had the table without it


@dataclass(frozen=True)
class Table:
    name: str
    group: str
    help: str
    key: tuple[Column, ...]
    values: tuple[Column, ...] = ()

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in (*self.key, *self.values)}

    @cached_property
    def key_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.key)


def _unit(name: str, help: str, default: Any = REQUIRED) -> Column:
    return Column(name, help, "number", default, range=(0, 1))


def _flag(name: str, help: str, default: int) -> Column:
    return Column(name, help, "flag", default)


def _when(help: str) -> Column:
    return Column("condition", help, "condition", "")


_KEY = Column("key", "The row's name.")
_NOTE = Column("description", "For people; it changes nothing.", default="")
_SIGNAL = Column("signal", "The signal.", refers="signal")
_RULE = Column("rule", "The style rule.", refers="style_rule")
_POSTURE = Column("posture", "The posture.", choices=POSTURES)
_DIMENSION = Column("dimension", "The dimension.", choices=DIMENSIONS)
_PREFERENCE = Column("preference", "The preference.", refers="preference")
_PHRASE = Column("phrase", "Whole words, matched without regard to case, accents or spacing.")
_PATTERN = Column("pattern", "An RE2 pattern, matched against lower-case text without accents.", "pattern")
_TEXT = Column("text", "One example.")
_WEIGHT = _unit("weight", "The strength that a match gives the signal.", 0.9)
_STYLE_MATCH = (
    _flag("cut", "0 leaves a match for the rewrite even if the rule cuts.", 1),
    Column(
        "replacement",
        "For a `term` or `ban` rule: what to write instead. `\\1` is a pattern's first group.",
        default=None,
    ),
    _unit("level", "For a `register` rule: how formal the match is.", None),
)

_PROFILE = Column("profile", "The profile.", refers="profile")

_AGENT = Column("agent", "An agent's id, or `preset:NAME`.")
_ENABLED = _flag("enabled", "0 takes the shared row away for this agent.", 1)
_RULE_BOUND = (
    Column("maximum", "The most that is allowed.", "integer", 0, range=(0, 1_000_000)),
    _flag("permit", "1 leaves the rule out of the contract.", 0),
)


def _signed(name: str, help: str, default: Any = REQUIRED) -> Column:
    return Column(name, help, "number", default, range=(-1, 1))


_TABLES = (
    Table("brain_config", ENGINE, "The settings of each of the eight groups.",
          (Column("key", "The group.", choices=GROUPS),), (Column("value", "Its settings, as JSON.", "json"),)),

    Table("posture", PROFILES, "How replies in each posture are delivered.",
          (Column("key", "The posture.", choices=POSTURES),),
          (_NOTE,
           Column("delivery", "`buffer` holds a streamed reply until it is repaired; `immediate` is never rewritten.",
                  default="stream", choices=("stream", "buffer", "immediate")))),
    Table("posture_target", PROFILES, "Where each dimension starts in each posture.",
          (_POSTURE, _DIMENSION), (_unit("value", "The starting value."),)),
    Table("posture_vote", PROFILES, "A signal votes for a posture with its strength times the weight.",
          (_SIGNAL, _POSTURE), (Column("weight", "Above 1 favours the signal.", "number", 1.0, range=(-100, 100)),)),

    Table("signal", SIGNALS, "Something that a turn can show.", (_KEY,),
          (_NOTE,
           Column("family", "Signals of one family compete for a turn. Empty for a cue that stands alone.",
                  default="situation", refers="signal_family"),
           _unit("threshold", "The strength at which it counts as present.", 0.35),
           _flag("heavy", "It adds to `turn.heavy`.", 0),
           _unit("sentence_threshold", "The score at which one sentence raises it for a long turn.", None),
           _unit("carry", "How much of it lasts into a next turn that inherits.", 0.0),
           _unit("inherits", "How much of the last turn's tone a turn with this signal takes on.", 0.0),
           _flag("background", "Its examples are also the negatives of gated families.", 0),
           _flag("frames", "What follows a match is material, not the user's own state.", 0))),
    Table("signal_family", SIGNALS, "A set of signals whose examples are fitted into one detector.", (_KEY,),
          (_NOTE,
           Column("gate", "Read only the sentences in which this cue matches. Empty reads the whole turn.",
                  default="", refers="signal"))),
    Table("signal_phrase", SIGNALS, "Phrases that show a signal.", (_SIGNAL, _PHRASE), (_WEIGHT,)),
    Table("signal_pattern", SIGNALS, "Patterns that show a signal.", (_SIGNAL, _PATTERN), (_WEIGHT,)),
    Table("signal_exception", SIGNALS, "Negations and idioms: a match voids the signal's matches that it overlaps.",
          (_SIGNAL, _PATTERN)),
    Table("signal_example", SIGNALS, "Turns that show a signal.", (_SIGNAL, _TEXT)),
    Table("signal_counterexample", SIGNALS, "Turns that only look like a signal.", (_SIGNAL, _TEXT)),
    Table("signal_adjustment", SIGNALS, "Signals that raise or damp other signals.", (_KEY,),
          (_SIGNAL, _when("When it applies."),
           _unit("scale", "Multiplies the strength. At 0 no other row raises it again.", 1.0),
           _unit("floor", "Raises the strength to this.", 0.0))),
    Table("signal_effect", SIGNALS, "A signal that is present moves a dimension.",
          (_SIGNAL, _DIMENSION), (Column("delta", "The move at full strength.", "number", range=(-1, 1)),)),
    Table("language", SIGNALS, "Languages that can be told apart.", (Column("key", "Its ISO 639 code."),),
          (_NOTE, _flag("covered", "The examples and the checks are written in it.", 0))),
    Table("language_word", SIGNALS, "Common words that give a language away.",
          (Column("language", "The language.", refers="language"), Column("word", "One word."))),

    Table("humor_gate", HUMOR, "Humor needs one cue that holds and no block that holds.", (_KEY,),
          (Column("effect", "Whether it permits or forbids.", choices=("cue", "block")), _when("When it holds."))),

    Table("clamp", STAKES, "Situations that bound the reply, whatever else was decided.", (_KEY,),
          (_when("When it holds."),
           Column("high_stakes", "The kind that the contract reports.", default=None),
           Column("priority", "The highest clamp that holds names the kind.", "integer", 0))),
    Table("clamp_bound", STAKES, "A clamp's bounds. Where bounds disagree, the ceiling wins.",
          (Column("clamp", "The clamp.", refers="clamp"), _DIMENSION),
          (_unit("floor", "The least.", 0.0), _unit("ceiling", "The most.", 1.0))),

    Table("preference", ENGINE, "What a user can prefer: a dimension, or a name that conditions read.", (_KEY,),
          (_NOTE, _unit("weight", "How far a sure preference pulls its dimension.", 0.6))),
    Table("preference_cue", ENGINE, "A signal that asks for a style.",
          (_SIGNAL, _PREFERENCE), (_unit("value", "What it asks for."),)),
    Table("context_fact", ENGINE, "Facts about the turn that the contract carries for the checks.", (_KEY,),
          (_when("When it is true."),)),
    Table("contract_rule", ENGINE, "Which style rules a contract has. For each rule, the highest row that holds wins.",
          (_KEY,),
          (_RULE, _when("When it holds."),
           *_RULE_BOUND,
           Column("priority", "Among equals a profile's row wins, and then the stricter.", "integer", 0),
           Column("clamp", "It holds only with this clamp, and outranks every row without one.",
                  default="", refers="clamp"))),
    Table("style_rule", ENGINE, "A check on replies, or a label for sentences that other rows use.", (_KEY,),
          (Column("kind", "The mechanism.", default="sentences", choices=(*CHECK_KINDS, "label")),
           _NOTE,
           Column("repair", "Whether a violation may be cut.", default="cut", choices=("cut", "rewrite")),
           _unit("threshold", "The detector's score that flags a sentence; for `register`, the tolerance.", 0.6),
           _unit("cut_threshold", "The score that may also cut it. Empty cuts only on a phrase or pattern.", None),
           _flag("ends_at_comma", "A match is an opener: the cut stops at the next comma.", 0),
           _flag("in_lists", "It judges list items and headings too.", 1),
           _flag("needs_language", "It is left out when the turn's language is not covered.", 1),
           _flag("repeats", "It also flags formulas repeated from recent replies.", 0),
           Column("instruction", "What a rewrite is told about a violation.", "template", ""),
           Column("text", "For `required`: the text that the reply must have. For `format`: which formatting.",
                  default=""))),
    Table("style_phrase", ENGINE, "Phrases that a style rule finds.", (_RULE, _PHRASE), _STYLE_MATCH),
    Table("style_pattern", ENGINE, "Patterns that a rule finds in one sentence.", (_RULE, _PATTERN), _STYLE_MATCH),
    Table("style_exception", ENGINE, "A match voids the rule's matches that it overlaps.", (_RULE, _PATTERN)),
    Table("style_example", ENGINE, "Sentences of replies, each under the rule or label that fits it.", (_RULE, _TEXT)),
    Table("style_guard", ENGINE, "Near misses: a sentence with the label satisfies the rule.",
          (_RULE, Column("label", "The label.", refers="style_rule")),
          (Column("context", "Only when this fact about the turn is true.", default="", refers="context_fact"),)),
    Table("route", ENGINE, "What the proxy does with a request. The highest row that fits wins.", (_KEY,),
          (Column("client", "The name of the client's key; `*` is a wildcard.", default="*"),
           Column("model", "The model's name; `*` is a wildcard.", default="*"),
           Column("mode", "`observe` only records what would change.", default="enforce", choices=MODES),
           Column("agent", "The agent that speaks.", default=""),
           Column("priority", "Among equals the row that does less wins.", "integer", 0),
           Column("profile", "The profile, unless the request names one.", default="", refers="profile", added=True))),
    Table("model_choice", ENGINE, "Turns that go to another model on the same server. The most specific row wins.",
          (_KEY,),
          (Column("model", "The model that answers them."),
           Column("posture", "Only turns of this posture.", default="", choices=POSTURES),
           Column("profile", "Only turns under this profile, or one made from it.", default="", refers="profile"))),
    Table("profile", ENGINE, "Named layers of rows over the default policy.", (_KEY,),
          (_NOTE, Column("parent", "The profile that it is made from.", default="", refers="profile"))),
    Table("profile_row", ENGINE, "The rows in which a profile differs. `--profile` makes any `policy` edit write them.",
          (_PROFILE, Column("target", "The table."), Column("name", "The row's key, with ` / ` between its parts.")),
          (Column("cells", "The columns that differ, or `removed`.", "json"),)),
    Table("regression_case", ENGINE, "Regression cases that travel with the policy.", (_KEY,),
          (Column("body", "The case, as in a suite's file.", "json"),)),

    Table("agent_preset", PROFILES, "Traits that an agent can start from.", (_KEY,),
          (_NOTE, *(_unit(trait, "A trait.", MIDPOINT) for trait in TRAITS),
           _unit("bias_strength", "How far the traits count.", MIDPOINT))),
    Table("influence", PROFILES, "What an agent brings to a decision, at a level from -1 to 1.", (_KEY,), (_NOTE,)),
    Table("influence_effect", PROFILES, "A trait, a mood or a relationship moves a dimension.",
          (Column("influence", "The influence.", refers="influence"), _DIMENSION),
          (_signed("delta", "The move at a level of 1."),)),
    Table("agent_posture_target", PROFILES, "`posture_target` for one agent.",
          (_AGENT, _POSTURE, _DIMENSION), (_unit("value", "The starting value."),)),
    Table("agent_contract_rule", ENGINE, "Further rows of `contract_rule` for one agent.", (_AGENT, _KEY),
          (_RULE, _when("When it holds."), *_RULE_BOUND,
           Column("priority", "By default above the posture's rows and below the user's wishes.", "integer", 25,
                  range=(-1000, 99)))),
    Table("agent_signal_phrase", SIGNALS, "`signal_phrase` for one agent. It cannot weaken a heavy signal.",
          (_AGENT, _SIGNAL, _PHRASE), (_WEIGHT, _ENABLED)),
    Table("agent_style_phrase", ENGINE, "`style_phrase` for one agent.",
          (_AGENT, _RULE, _PHRASE), (*_STYLE_MATCH, _ENABLED)),
    Table("appraisal", ENGINE, "How a turn strikes an agent. The rows that hold add up.", (_KEY,),
          (_when("When it holds."), _signed("valence", "Pleasant or not.", 0.0),
           _signed("arousal", "Stirring or not.", 0.0))),
    Table("background_slot", ENGINE, "Facts of which a background has one, such as a birthplace.", (_KEY,),
          (_PATTERN, _flag("attitude", "Instead: words apart from which two statements say the same.", 0))),
    Table("opinion_theme", ENGINE, "What a trait attends to in evidence, and is drawn to in a topic.",
          (Column("trait", "The trait.", choices=TRAITS), _PATTERN), (_signed("weight", "Below 0 it repels."),)),
    Table("evidence_word", ENGINE, "Words that put evidence for or against a topic, when nobody else says.",
          (_PATTERN,), (_signed("value", "0 reverses the rest of the clause."),)),
    Table("agent_band", PROMPT, "Plain words for a stance, a confidence, a mood, a relationship or a trait.",
          (Column("scale", "What is described.", choices=("stance", "confidence", "mood", "relationship", *TRAITS)),
           Column("words", "The words.")), (_signed("at_least", "Where the band begins."),)),
    Table("agent_wording", PROMPT, "How a background is put in the first person.",
          (_PATTERN,), (Column("replacement", "What to write instead. `old -> new` changes a part of the match."),)),

    Table("facet", PROFILES, "What an agent has beside its five traits.", (_KEY,),
          (Column("kind", "Where it is published.", choices=FACET_KINDS), _unit("value", "Where it starts.", MIDPOINT),
           _flag("drifts", "0 keeps learning from moving it.", 1))),
    Table("bus_field", ENGINE, "Fields of incoming messages that have an effect.",
          (Column("topic", "The topic.", choices=INCOMING),
           Column("path", "Dotted, from the payload. Lists are walked, and `*` is any key.")),
          (Column("vocabulary", "For a word: the rows of `bus_label` that say what it does.", default=""),
           Column("strength", "For a word: the number beside it that scales its effects.", default=""),
           Column("effect", "For a number: what moves toward it.", default=""),
           _unit("share", "For a number: how much of the way.", 1.0),
           Column("centre", "For a number: the value that is read as 0.", "number", 0.0, range=(0, 0.9)))),
    Table("bus_label", ENGINE, "What a word in an incoming message does.",
          (Column("vocabulary", "The kind of word."), Column("label", "The word; `*` is any that has no row."),
           Column("effect", "What it moves.")), (_signed("weight", "The move at full strength."),)),
    Table("bus_number", ENGINE, "The numbers of outgoing messages, each a weighted sum of facts.",
          (Column("topic", "The topic; `nudges` shifts a turn's dimensions instead.", choices=(*OUTGOING, NUDGES)),
           Column("path", "Dotted, from the payload."),
           Column("fact", "A fact; `base` is 1, and `floor` sets a least value other than 0.")),
          (Column("weight", "Multiplies the fact.", "number", range=(-100, 100)),)),
    Table("bus_word", ENGINE, "The words of outgoing messages.",
          (Column("topic", "The topic.", choices=OUTGOING),
           Column("path", "Dotted. The first row that holds is used, or all of them if it ends in `[]`."),
           Column("text", "The words.")),
          (_when("When it is used."), Column("position", "Lower comes first.", "integer", 50))),

    Table("prompt_template", PROMPT, "Jinja templates for what a model is told.", (_KEY,),
          (Column("body", "The template.", "template"),)),
    Table("directive_line", PROMPT, "The lines from which the directive is made.", (_KEY,),
          (Column("text", "The line.", "template"), _when("When it is used."),
           Column("position", "Lower comes first.", "integer", 50))),

    Table("feedback_reason", TELEMETRY, "The reasons that feedback can give, and what each one teaches.", (_KEY,),
          (_flag("misread", "It says that the turn was misread.", 0),
           Column("rule", "If this rule was left broken, the model is to blame, not the policy.",
                  default="", refers="style_rule"),
           Column("preference", "The preference that it moves.", default="", refers="preference"),
           Column("step", "The move, for each piece of feedback.", "number", 0.0, range=(-0.25, 0.25)))),
)  # fmt: skip

TABLES = {table.name: table for table in _TABLES}


def table_named(name: object) -> Table:
    if not isinstance(name, str) or name not in TABLES:
        raise InputError(f"table {shown(name)} is unknown; {suggest(name, TABLES)}")
    return TABLES[name]
