"""Chat logs as other programs save them, read one conversation at a time."""

from demeanor._files.chats.chat import Chat, Said, Skipped
from demeanor._files.chats.reader import read_chats

__all__ = ["Chat", "Said", "Skipped", "read_chats"]
