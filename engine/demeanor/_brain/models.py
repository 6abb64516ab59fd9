"""Plain calls to a model server, outside any turn."""

import httpx

from demeanor._brain.address import Address
from demeanor._brain.wire import Json, Protocol, dumps, loads

_LISTING_SECONDS = 10


def model_names(address: Address) -> list[str]:
    models = _call(address, f"{address.v1}/models", None, _LISTING_SECONDS).get("data")
    return [str(model.get("id")) for model in models if isinstance(model, dict)] if isinstance(models, list) else []


def complete(address: Address, protocol: Protocol, like: Json, seconds: float, prompt: str, temperature: float) -> str:
    """The answer to one prompt, from the model that the request `like` names."""
    request = protocol.rewrite_request(like, [{"role": "user", "content": prompt}], like.get("model", ""), temperature)
    parts = protocol.parts(_call(address, address.url(protocol), request, seconds))
    return parts[0].text if parts else ""


def _call(address: Address, url: str, body: Json | None, seconds: float) -> Json:
    headers = {**address.headers, "Content-Type": "application/json"}
    try:
        response = httpx.request(
            "POST" if body else "GET", url, content=dumps(body) if body else None, headers=headers, timeout=seconds
        )
    except httpx.ReadTimeout as error:
        raise address.timed_out() from error
    except httpx.HTTPError as error:
        raise address.unreachable() from error
    if not response.is_success:
        raise address.refusal(response.status_code, response.content)
    return loads(response.content)
