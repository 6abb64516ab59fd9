"""Which models a server has."""

import httpx

from demeanor._brain.address import Address
from demeanor._brain.wire import loads

_SECONDS = 10


def model_names(address: Address) -> list[str]:
    try:
        response = httpx.get(f"{address.v1}/models", headers=address.headers, timeout=_SECONDS)
    except httpx.HTTPError as error:
        raise address.unreachable() from error
    if not response.is_success:
        raise address.refusal(response.status_code, response.content)
    models = loads(response.content).get("data")
    return [str(model.get("id")) for model in models if isinstance(model, dict)] if isinstance(models, list) else []
