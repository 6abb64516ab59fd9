"""The generated reference pages match the code."""

import runpy
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def test_the_reference_pages_are_current():
    pages = runpy.run_path(str(DOCS / "generate.py"))["pages"]()
    stale = [name for name, text in pages.items() if (DOCS / name).read_text(encoding="utf-8") != text]
    assert not stale, "run: make generate"
    assert "## demeanor policy teach" in pages["cli.md"]
    assert "### posture_target" in pages["tables.md"]
