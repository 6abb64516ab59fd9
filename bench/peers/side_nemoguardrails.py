"""NeMo Guardrails with the least that does the job: plain string actions, and no encoder or dialog rails."""

from nemoguardrails import LLMRails, RailsConfig
from nemoguardrails.testing import FakeLLMModel
from side import serve

FLOWS = """
define subflow read turn
  $posture = execute read_turn(text=$user_message)

define subflow remove offer
  $bot_message = execute remove_offer(text=$bot_message)
"""


def _rails(offer, reads, models=(), llm=None):
    async def read_turn(text):
        return "supportive" if "i feel" in text.lower() else "focused"

    async def remove_offer(text):
        return text.replace(offer, "").strip()

    flows = {"input": {"flows": ["read turn"] if reads else []}, "output": {"flows": ["remove offer"]}}
    config = RailsConfig.from_content(colang_content=FLOWS, config={"models": list(models), "rails": flows})
    rails = LLMRails(config, llm=llm)
    rails.register_action(read_turn)
    rails.register_action(remove_offer)
    return lambda given: rails.generate(messages=[{"role": "user", "content": given["text"]}])["content"]


def turn(offer, replies, reads=True):
    return _rails(offer, reads, llm=FakeLLMModel(responses=replies))


def served_turn(offer, upstream):
    model = {"type": "main", "engine": "openai", "model": "instant"}
    return _rails(offer, True, models=[{**model, "parameters": {"base_url": upstream, "api_key": "unused"}}])


serve(turn=turn, served_turn=served_turn)
