PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

MAKEFLAGS += --jobs=2

.PHONY: demo test toolchains benchmarks

demo: $(VENV)/kit
	$(BIN)/prosiaki check --python examples/python-engine/engine.py:Engine
	@echo; echo "The same engine fails a house rule that it does not know:"; echo
	$(BIN)/prosiaki check --rules examples/house-rules/draw-until-playable.yaml --budget 3000 \
		--python examples/python-engine/engine.py:Engine; test $$? -eq 1

test: $(VENV)/dev toolchains
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -rs -n auto --dist loadgroup

toolchains:
	sh .ci/toolchains
	npm install --silent --no-audit --no-fund --prefix examples/uno-engine || echo "uno-engine is not installed"

benchmarks: $(VENV)/bench
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/dev $(VENV)/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@
