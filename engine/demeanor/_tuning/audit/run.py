"""One pass over the files. Each reply goes to the counts, the examples, the sample for tics, and any outputs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol

from demeanor._errors import InputError
from demeanor._files.chats import Chat, Skipped, read_chats
from demeanor._runtime.compiler import Progress
from demeanor._services import Services
from demeanor._tuning.audit.bans import Bans
from demeanor._tuning.audit.counts import Counts
from demeanor._tuning.audit.examples import Examples
from demeanor._tuning.audit.identity import Seen, chat_id
from demeanor._tuning.audit.replies import Checked, Checking, Unchecked
from demeanor._tuning.audit.sample import Sample
from demeanor._tuning.audit.tics import Tics
from demeanor._tuning.audit.wording import rule_in_words

Report = dict[str, Any]

_SKIPPED_KEPT = 100


class Output(Protocol):
    def add(self, reply: Checked, chat: Chat, chat_id: str) -> None: ...


def refuse_unreadable(files: Sequence[str]) -> None:
    """Now, and not after the files before it. A pipe can be read only once."""
    for file in files:
        if file != "-" and not Path(file).is_fifo():
            next(read_chats(file), None)


def audit(
    services: Services, files: Sequence[str], outputs: Sequence[Output], *, profile: str | None, db: str | None
) -> Report:
    """`db` is for the suggested commands."""
    revision = services.revisions.current()
    policy = revision.in_profile(profile).policy
    settings = policy.engine["audit"]
    counts, examples, sample = Counts(), Examples(settings["examples"]), Sample(settings["tics"]["sample_characters"])
    unchecked: Counter[Unchecked] = Counter()
    skipped: list[Skipped] = []
    chats = skips = 0
    with closing(Seen()) as seen:
        checking = Checking(services.turns, revision, profile, seen)
        for file, chat in _chats(files, services.revisions.compiler.progress):
            if isinstance(chat, Skipped):
                skips += 1
                skipped += [chat] * (skips <= _SKIPPED_KEPT)
                continue
            id_, is_new = chat_id(chat, file, seen), None
            sample.begin_chat(chat)
            for reply in checking.replies(chat, id_):
                if isinstance(reply, Unchecked):
                    unchecked[reply] += 1
                    continue
                if is_new is None:
                    is_new = not seen.note(id_)
                    chats += is_new
                counts.add(reply)
                if is_new:  # the rest of a chat that has gone on is no other chat
                    sample.add(reply)
                for output in (examples, *outputs):
                    output.add(reply, chat, id_)
            sample.end_chat()
    if skipped and not chats:
        raise InputError(f"no conversation could be read; {skipped[0].place}: {skipped[0].reason}")
    report = counts.to_dict()
    tics = Tics(policy, Bans(revision.in_profile(profile), db))
    found = {
        model: {"chats": len(talks), "sampled": sampled, **tics.of(talks)} for model, talks, sampled in sample.models()
    }
    return {
        **report,
        "conversations": chats,
        "unchecked": {reason.value: unchecked[reason] for reason in Unchecked},
        "skipped": {"count": skips, "first": [{"place": each.place, "reason": each.reason} for each in skipped]},
        "revision": policy.revision,
        "profile": policy.profile or None,
        "descriptions": {
            "rules": {name: rule_in_words(name, policy, revision.policy) for name in report["rules"]},
            "postures": {name: policy.postures[name]["description"] for name in report["postures"]},
        },
        "examples": examples.chosen(),
        "tics": {model: found[model] for model in report["models"] if model in found},
    }


def _chats(files: Sequence[str], progress: Progress) -> Iterator[tuple[int, Chat | Skipped]]:
    """One bar for all the files, each by its size."""
    sizes = [1 if file == "-" else max(1, Path(file).stat().st_size) for file in files]
    label, before, whole = "Auditing", 0, sum(sizes) + 1
    progress(label, 0, whole)
    for number, (file, size) in enumerate(zip(files, sizes, strict=True)):

        def report(done: int, total: int, before: int = before, size: int = size) -> None:
            progress(label, before + min(size, size * done // max(1, total)), whole)

        for chat in read_chats(file, report):
            yield number, chat
        before += size
    progress(label, whole, whole)
