"""Demeanor inside a LiteLLM proxy, whose config names `demeanor.litellm.Guardrail`."""

from demeanor._extras import needing_extra as _needing_extra

with _needing_extra("litellm"):
    from demeanor._gateway.guardrail import Guardrail

__all__ = ["Guardrail"]
