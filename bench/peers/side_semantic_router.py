"""semantic-router with one route for each posture: on PyTorch by default, or on FastEmbed with our own 8-bit model."""

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import FastEmbedEncoder, HuggingFaceEncoder
from side import serve


def _fast_encoder():
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    name = "Xenova/all-MiniLM-L6-v2"
    TextEmbedding.add_custom_model(
        name, PoolingType.MEAN, True, ModelSource(hf=name), dim=384, model_file="onnx/model_quantized.onnx"
    )
    return FastEmbedEncoder(name=name)


def posture(examples, fast=False):
    routes = [Route(name=name, utterances=texts) for name, texts in examples.items()]
    encoder = _fast_encoder() if fast else HuggingFaceEncoder(name="sentence-transformers/all-MiniLM-L6-v2")
    router = IndexedRouter(encoder=encoder, routes=routes)
    return lambda text: router(text).name


serve(posture=posture)
