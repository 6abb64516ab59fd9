"""semantic-router with MiniLM and its default settings, and one route for each posture."""

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import HuggingFaceEncoder
from side import serve


def posture(examples):
    routes = [Route(name=name, utterances=texts) for name, texts in examples.items()]
    router = IndexedRouter(encoder=HuggingFaceEncoder(name="sentence-transformers/all-MiniLM-L6-v2"), routes=routes)
    return lambda text: router(text).name


serve(posture=posture)
