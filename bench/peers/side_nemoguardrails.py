"""NeMo Guardrails with one output rail, which removes a known offer. It is not asked to read the turn."""

from nemoguardrails import LLMRails, RailsConfig
from nemoguardrails.testing import FakeLLMModel
from side import serve

FLOW = """
define subflow remove offer
  $bot_message = execute remove_offer(text=$bot_message)
"""


def _rails(offer, models=(), llm=None):
    async def remove_offer(text):
        return text.replace(offer, "").strip()

    config = {"models": list(models), "rails": {"output": {"flows": ["remove offer"]}}}
    rails = LLMRails(RailsConfig.from_content(colang_content=FLOW, config=config), llm=llm)
    rails.register_action(remove_offer)
    return lambda given: rails.generate(messages=[{"role": "user", "content": given["text"]}])["content"]


def turn(offer, replies):
    return _rails(offer, llm=FakeLLMModel(responses=replies))


def served_turn(offer, upstream):
    parameters = {"base_url": upstream, "api_key": "unused"}
    return _rails(offer, models=[{"type": "main", "engine": "openai", "model": "instant", "parameters": parameters}])


serve(turn=turn, served_turn=served_turn)
