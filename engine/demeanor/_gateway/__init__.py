"""The guardrail that runs inside a LiteLLM proxy."""
