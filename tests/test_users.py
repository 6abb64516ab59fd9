"""Durable preferences: learning, fading, export and erasure."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from demeanor import Engine, InputError, NotFoundError

BRIEF = ["Always be brief.", "From now on keep your answers short.", "Please be concise by default."]
YEAR = 365 * 86_400


def say(engine, text, user="ana"):
    engine.record(engine.score(text, user=user))


def verbosity(engine):
    return engine.users.show("ana")["preferences"]["verbosity"]


def test_only_recording_learns(engine):
    contract = engine.score(BRIEF[0], user="ana")
    assert engine.users.list() == []
    engine.record(contract)
    assert verbosity(engine)["value"] < 0.5


def test_a_contract_that_went_through_json_learns_for_the_named_user(engine):
    engine.record(engine.score(BRIEF[0]).to_dict(), user="ana")
    assert verbosity(engine)["value"] < 0.5


def test_the_command_learns_only_with_record(cli):
    cli("score", "no emoji from now on", "--user", "ana")
    assert cli.json("user", "list") == []
    cli("score", "no emoji from now on", "--user", "ana", "--record")
    assert cli.json("user", "list") == [{"id": "ana", "preferences": {"emoji": {"value": 0, "confidence": 0.7}}}]


@pytest.mark.parametrize("text", ["keep it short this time", "I always feel sad on Sundays.", "My boss hates emoji."])
def test_a_passing_remark_is_not_stored(engine, text):
    say(engine, text)
    assert engine.users.list() == []


@pytest.mark.parametrize(
    "text", ["The waiter asked us to stop making jokes.", "Our twins won't stop swearing.", "always use tabs"]
)
def test_a_remark_about_others_or_about_work_is_no_standing_request(default_engine, text):
    assert "standing_requests" not in default_engine.score(text).context


def test_a_preference_survives_a_restart_and_is_one_users_own(db):
    with Engine(db) as first:
        say(first, "no emoji from now on")
    with Engine(db) as second:
        assert second.score("I won the lottery!! 🎉", user="ana").rules["emoji"]["max"] == 0
        assert second.score("I won the lottery!! 🎉", user="ben").rules["emoji"]["max"] > 0


def test_repetition_strengthens(engine):
    confidences = []
    for text in BRIEF:
        say(engine, text)
        confidences.append(verbosity(engine)["confidence"])
    assert confidences[0] < confidences[1] < confidences[2] < 1
    assert [event["confidence"] for event in engine.users.show("ana")["history"]] == confidences


def test_a_contradiction_wins_and_starts_over(engine):
    for text in [*BRIEF, "From now on be more thorough."]:
        say(engine, text)
    assert verbosity(engine) == {"value": 0.9, "confidence": 0.7}


def test_a_learned_preference_fades_and_a_set_one_does_not(engine, sql):
    say(engine, BRIEF[0])
    engine.users.set("ana", humor=0.9)
    sql("UPDATE user_preference SET updated = updated - ?", YEAR)
    assert verbosity(engine)["confidence"] == 0.35
    sql("UPDATE user_preference SET updated = updated - ?", 3 * YEAR)
    reasons = engine.score("hello", user="ana").reasons
    assert "preference.humor" in reasons
    assert "preference.verbosity" not in reasons


def test_a_retry_counts_once_and_a_later_repeat_counts_again(engine, sql):
    say(engine, BRIEF[0])
    say(engine, BRIEF[0])
    assert len(engine.users.show("ana")["history"]) == 1
    sql("UPDATE user_preference SET updated = updated - 3600")
    say(engine, BRIEF[0])
    assert len(engine.users.show("ana")["history"]) == 2


def test_two_writers_lose_nothing(db, engine):
    contracts = [engine.score(f"Always be brief. Ticket {number}.", user="ana") for number in range(20)]

    def write(share):
        with Engine(db) as writer:
            for contract in share:
                writer.record(contract)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, [contracts[::2], contracts[1::2]]))
    confidences = [event["confidence"] for event in engine.users.show("ana")["history"]]
    assert len(confidences) == len(contracts)
    assert confidences == sorted(confidences)


def test_the_hosts_preferences_outrank_stored_ones(engine):
    engine.users.set("ana", humor=1)
    assert engine.score("hello!", user="ana").dimensions["humor"] > 0.5
    assert engine.score("hello!", user="ana", preferences={"humor": 0}).dimensions["humor"] == 0


def test_export_has_every_row_and_none_of_the_text(engine, cli):
    say(engine, "Always be brief, Zorblatt.")
    cli("user", "set", "ana", "humor=.9")
    exported = cli.json("user", "export", "ana")
    assert sorted(exported["preferences"]) == ["humor", "verbosity"]
    assert [event["source"] for event in exported["history"]] == ["request", "set"]
    assert len(exported["rows"]["user_preference"]) == len(exported["rows"]["preference_event"]) == 2
    assert "zorblatt" not in str(exported).lower()


def test_forget_leaves_no_trace_in_the_database_file(sqlite_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in sqlite_path.parent.glob(f"{sqlite_path.name}*"))

    with Engine(sqlite_path) as engine:
        for text in BRIEF:
            say(engine, text, "zorblatt-7")
        say(engine, BRIEF[0], "ben")
        assert b"zorblatt-7" in on_disk()
        assert engine.users.forget("zorblatt-7")
        assert b"zorblatt-7" not in on_disk()
        assert [user["id"] for user in engine.users.list()] == ["ben"]
        assert not engine.users.forget("zorblatt-7")
        with pytest.raises(NotFoundError):
            engine.users.export("zorblatt-7")


@pytest.mark.parametrize(
    ("preferences", "cause"), [({"humour": 1}, "did you mean 'humor'"), ({"emoji": 0, "humor": 2}, "preference humor")]
)
def test_a_bad_preference_is_named_and_nothing_is_stored(engine, preferences, cause):
    with pytest.raises(InputError, match=cause):
        engine.users.set("ana", **preferences)
    assert engine.users.list() == []


def test_a_user_with_only_captured_turns_is_listed_exported_and_erased(engine, cli):
    engine.policy.configure("conversation_telemetry_policy.capture.enabled", True)
    engine.record(engine.score("where is my parcel?", user="cy"))
    assert engine.users.list() == [{"id": "cy", "preferences": {}}]
    assert "1 captured turn" in cli("user", "list").stdout and "parcel" in cli("user", "export", "cy").stdout
    assert "Nothing was stored" in cli("user", "forget", "cyy").stdout
    assert engine.users.forget("cy") and engine.users.list() == []


def test_one_preference_is_removed_and_the_others_stay(engine, cli, server):
    engine.users.set("ana", humor=0.9, verbosity=0.1, emoji=0)
    assert cli("user", "unset", "ana", "humor").exit_code == 0
    left = server().http.put("/v1/users/ana", json={"preferences": {"emoji": None}}).json()
    assert list(left["preferences"]) == ["verbosity"] and left["history"][-1]["source"] == "removed"
    assert "has no preference 'humor'" in cli("user", "unset", "ana", "verbosity", "humor").stderr
    assert list(engine.users.show("ana")["preferences"]) == ["verbosity"]
