PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint generate bench

setup: .venv/installed

.venv/installed: pyproject.toml
	@echo "Installing Demeanor in .venv..." >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[server]'
	@$(BIN)/python -m compileall -q engine
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# Make would expand a $ in the turn, so the script gets it as typed.
demo: export DEMO_TURN = $(value TURN)
unexport TURN
demo: setup
	@$(BIN)/python examples/demo.py

# The suite runs on a database of its own, so that it tests the default policy and not your edits.
test: .venv/installed-dev
	folder=$$(mktemp -d) && trap 'cat "$$folder/skips"; rm -rf "$$folder"' EXIT && \
		$(BIN)/pytest --numprocesses 2 --dist loadfile --skips="$$folder/skips" && \
		$(BIN)/demeanor --db "$$folder/suite.db" test

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Run it after changing a table, a setting, a command or the default policy.
generate: setup
	$(BIN)/python docs/generate.py

# ARGS goes to the comparison, as in ARGS="--only check". The peers are installed in .bench/.
bench: .venv/installed-dev
	$(BIN)/python bench/peers/run.py $(ARGS)

# make fuzz TARGETS=markdown FUZZ_SECONDS=600
.PHONY: fuzz
fuzz: TARGETS ?= folding sentences markdown masking cost cutting streams relaying
fuzz: FUZZ_SECONDS ?= 60
fuzz: setup
	$(BIN)/python -m pip install --quiet --editable '.[fuzz]'
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && for target in $(TARGETS); do echo "$$target"; \
		DEMEANOR_DB="$$folder/fuzz.db" $(BIN)/python fuzz/run.py $$target -max_total_time=$(FUZZ_SECONDS) || exit; done
