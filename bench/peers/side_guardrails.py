"""guardrails-ai with a validator for each list of phrases, and one for the length."""

import re

from guardrails import Guard, settings
from guardrails.validators import FailResult, PassResult, Validator, register_validator
from side import serve

settings.rc.enable_metrics = False
settings.disable_tracing = True


@register_validator(name="phrases", data_type="string")
class Phrases(Validator):
    def __init__(self, phrases, **options):
        super().__init__(phrases=phrases, **options)
        self._pattern = re.compile("|".join(map(re.escape, phrases)))

    def _validate(self, value, metadata):
        found = self._pattern.search(value.lower())
        return FailResult(error_message=found[0]) if found else PassResult()


@register_validator(name="words", data_type="string")
class Words(Validator):
    def __init__(self, most, **options):
        super().__init__(most=most, **options)
        self._most = most

    def _validate(self, value, metadata):
        return FailResult(error_message="too long") if len(value.split()) > self._most else PassResult()


def check(phrases, most_words):
    guard = Guard()
    guard.configure(allow_metrics_collection=False)
    guard.use(*(Phrases(each, on_fail="noop") for each in phrases.values()), Words(most_words, on_fail="noop"))
    return lambda reply: guard.validate(reply).validation_passed


serve(check=check)
