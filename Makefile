PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LOWEST := $(VENV)/lowest

MAKEFLAGS += --jobs=2

.PHONY: demo lint quick test slow lowest node toolchains benchmarks rulebooks

demo: $(VENV)/kit
	$(BIN)/prosiaki check --python examples/python-engine/engine.py:Engine
	@echo; echo "The same engine fails a house rule that it does not know:"; echo
	$(BIN)/prosiaki check --rules examples/house-rules/draw-until-playable.yaml --budget 3000 \
		--python examples/python-engine/engine.py:Engine; test $$? -eq 1

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests that start no engine and no solver.
quick: lint
	$(BIN)/pytest -q -n auto tests/engine tests/oracle tests/language tests/reports/test_formats.py \
		tests/protocol/test_mistakes.py tests/ci/test_known_failures.py

# Hundreds of tests start the kit, and some machines are set to keep no bytecode.
test: lint node
	$(BIN)/python -m compileall -q prosiaki_ref
	$(BIN)/pytest -q -rs -n auto --dist loadgroup -m "not slow"

slow: $(VENV)/dev toolchains lowest
	$(BIN)/python -m compileall -q prosiaki_ref
	$(BIN)/pytest -q -rs -n auto -m slow

# Some use of every dependency, at the lower bounds of pyproject.toml. Cached cases would hide the old solver.
lowest: $(LOWEST)/installed
	PROSIAKI_CACHE=$(abspath $(LOWEST))/cases $(LOWEST)/bin/pytest -q -p no:cacheprovider tests/test_dependencies.py \
		tests/reports/test_formats.py tests/language/test_mistakes.py

node:
	sh .ci/toolchains node:nodejs

toolchains:
	sh .ci/toolchains node:nodejs npm:npm go:golang-go javac:default-jdk-headless chromium:chromium
	npm install --silent --no-audit --no-fund --prefix examples/uno-engine || echo "uno-engine is not installed"

rulebooks: $(VENV)/dev
	$(BIN)/prosiaki rules --output docs/rulebook.md
	$(BIN)/prosiaki rules --lang pl --output docs/rulebook.pl.md
	$(BIN)/prosiaki rules --short --output docs/leaflet.md
	$(BIN)/prosiaki rules --short --lang pl --output docs/leaflet.pl.md

benchmarks: $(VENV)/bench
	$(BIN)/python -m benchmarks --published

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(LOWEST)/installed: pyproject.toml .ci/lowest.py | $(BIN)/python
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python .ci/lowest.py > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/python -m pip install --quiet --no-compile \
		--requirement $(LOWEST)/bounds.txt --editable .
	touch $@

$(VENV)/dev $(VENV)/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@
