#!/usr/bin/env python3
"""Launch Demeanor from a checkout, in the environment that `make setup` creates."""

import os
import sys
from pathlib import Path

python = Path(__file__).resolve().parent / ".venv" / "bin" / "python"
if not python.exists():
    sys.exit("Demeanor is not set up in this checkout. Run: make setup")
os.execv(python, [str(python), "-m", "demeanor", *sys.argv[1:]])
