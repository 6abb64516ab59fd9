from scripted import whole


def test_ollama(shared):
    shared.upstream.say("Done. Anything else?")
    assert (
        shared.ollama().chat("m", [{"role": "user", "content": "Turn off the hall light"}]).message.content == "Done."
    )


def test_openai(server, upstream):
    upstream.say(whole({"data": [{"id": "m"}]}))
    assert [model.id for model in server().openai().models.list()] == ["m"]
