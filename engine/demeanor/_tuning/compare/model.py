"""A model under comparison, or its judge: the requests for it, and whether it is there at all."""

from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any

from demeanor._brain.address import Address
from demeanor._brain.client import Client, model_names
from demeanor._errors import UpstreamError, shown, suggest
from demeanor._messages import Messages
from demeanor._wire.codec import Json
from demeanor._wire.openai import OPENAI

_MAY_MEAN_NO_SUCH_MODEL = (None, 400, 404, 422)


class Model:
    def __init__(self, address: Address, name: str, options: Mapping[str, Any], timeout: float) -> None:
        self.client, self.name = Client(address, OPENAI, timeout), name
        self.options = {key: value for key, value in options.items() if value is not None}
        self._found = False

    def request(self, messages: Messages) -> Json:
        return OPENAI.request(self.name, messages, self.options, stream=False)

    def require(self) -> None:
        """Many servers answer to names that they do not list, so an unlisted one is asked for a token."""
        if self._found:
            return
        names: list[str] = []
        with suppress(UpstreamError):
            names = model_names(self.client.address)
        if self.name not in names:
            request = OPENAI.request(self.name, [{"role": "user", "content": "."}], {"max_tokens": 1}, stream=False)
            try:
                with closing(self.client):
                    OPENAI.message(self.client.send(request))
            except UpstreamError as error:
                hint = f"; {suggest(self.name, names)}" if names and error.status in _MAY_MEAN_NO_SUCH_MODEL else ""
                raise UpstreamError(f"cannot use the model {shown(self.name)}: {error}{hint}", error.status) from error
        self._found = True
