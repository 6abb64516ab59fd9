"""Check the replies in chats that have already happened, and report how each model talks. Start at `run`."""
