"""The work that both sides are given. The sentences here are model-written."""

import random
import sqlite3
from contextlib import closing
from zlib import crc32

OFFER = "Let me know if you need anything else!"
PHRASES = {
    "offers": ["let me know if", "feel free to", "happy to help", "hope this helps", "don't hesitate to"],
    "disclaimers": ["as an ai", "as a language model", "i don't have feelings", "i am just a program"],
    "compliments": ["great question", "excellent point", "what a wonderful idea", "you're absolutely right"],
    "formulas": ["thank you for reaching out", "i understand your frustration", "rest assured", "not alone"],
}
# A number goes into each, so that no sentence is remembered from an earlier reply.
SENTENCES = (
    "The usual cause is setting {}, which is read only once at the start.",
    "Open the file, look near line {}, and compare it with the copy that works.",
    "After that, attempt {} should go through as it did before.",
    "A restart clears the cache, so the first {} requests will be slower than usual.",
    "If the error comes back, the log from build {} will show which step failed.",
    "Sorting {} records by two keys takes one call with a tuple as the key.",
    "You can keep the old table for {} days and drop it once the counts agree.",
    "The second query scans all {} rows because the index does not cover that column.",
    "Most of the time goes into opening {} connections, and a pool avoids that.",
    "Version {} renamed the option, but the old name still works with a warning.",
    "Run the tests again with seed {} to confirm that the order no longer matters.",
    "This keeps the change small, and nothing else in module {} has to move.",
)
_POSTURE_OF_EXAMPLE = """
    SELECT e.signal, e.text, v.posture FROM signal_example e JOIN posture_vote v ON v.signal = e.signal
    WHERE v.weight = (SELECT max(weight) FROM posture_vote WHERE signal = e.signal)
"""


def reply(number, words, ending=""):
    """Whole sentences, then plain words up to the exact count."""
    chance, room, said = random.Random(number), words - len(ending.split()), []
    for sentence in chance.sample(SENTENCES * (words // 100 + 1), len(SENTENCES) * (words // 100 + 1)):
        said += sentence.format(chance.randrange(10, 100_000)).split()
    return f"{' '.join(said[:room]).rstrip('.,')}. {ending}".strip()


def examples(db):
    """The policy's examples as (signal, text, posture), in an order that is fixed but mixed."""
    with closing(sqlite3.connect(db)) as connection:
        return sorted(connection.execute(_POSTURE_OF_EXAMPLE), key=lambda row: (crc32(row[1].encode()), row))


def by_posture(rows, most=None):
    groups = {}
    for _, text, posture in rows:
        groups.setdefault(posture, []).append(text)
    return {posture: texts[:most] for posture, texts in groups.items()}


def keep_examples(db, groups):
    kept = {text for texts in groups.values() for text in texts}
    dropped = [(signal, text) for signal, text, _ in examples(db) if text not in kept]
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.executemany("DELETE FROM signal_example WHERE signal = ? AND text = ?", dropped)


def add_phrase_rules(db):
    """The phrase lists as an operator's own rules."""
    with closing(sqlite3.connect(db)) as connection, connection:
        for rule, phrases in PHRASES.items():
            connection.execute("INSERT INTO style_rule (key, kind) VALUES (?, 'term')", [rule])
            connection.executemany(
                "INSERT INTO style_phrase (rule, phrase) VALUES (?, ?)", [(rule, each) for each in phrases]
            )
