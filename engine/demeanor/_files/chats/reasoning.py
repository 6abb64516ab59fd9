"""Reasoning and tool calls that were saved inside a reply's text, and that the user never read as the reply."""

import re

_LEADING = re.compile(
    r"(?:\s*+(?:<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z)"
    r"|<\|begin_of_thought\|>.*?(?:<\|end_of_thought\|>|\Z)|◁think▷.*?(?:◁/think▷|\Z)))+",
    re.DOTALL | re.IGNORECASE,
)
_BLOCK = re.compile(
    r"(?P<code>^[ \t]*+(?P<fence>`{3,}+|~{3,}+).*?(?:^[ \t]*+(?P=fence)|\Z))"
    r'|(?<!`)<details type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>|\Z)'
    r"|^[ \t]*+<(?P<tag>think|tool_call|antThinking|antArtifact)[ >].*?(?:</(?P=tag)>|\Z)",
    re.DOTALL | re.MULTILINE,
)


def without_reasoning(text: str) -> str:
    """Tags in code, or named in a sentence, are part of the reply."""
    if "<" not in text and "◁" not in text:
        return text
    if opening := _LEADING.match(text):
        text = text[opening.end() :]
    before, closed, after = text.partition("\n</think>\n")
    if closed and "```" not in before and "<think>" not in before:  # the chat template opened the tag
        text = after
    pieces, start = [], 0
    for block in _BLOCK.finditer(text):
        if not block["code"]:
            pieces.append(text[start : block.start()])
            start = block.end()
    return "\n\n".join(filter(None, map(str.strip, [*pieces, text[start:]])))
