"""The HTTP adapter: a proxy for chat clients, and an API for runtimes."""
