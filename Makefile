PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A strict editable install links each file, so it is redone when files come or go.
FOLDERS := $(shell find api agents analysis conf corpora simulate -type d ! -name __pycache__)
FILES := $(shell find $(FOLDERS) -maxdepth 1 -type f | sort | cksum | cut -d' ' -f1)
INSTALL := $(BIN)/python -m pip install --quiet --config-settings editable_mode=strict

.PHONY: run test benchmark results

run: $(VENV)/installed-$(FILES)
	$(BIN)/wuglet $(ARGS)

test: $(VENV)/installed-$(FILES) $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p wuglet
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -n auto $(ARGS)

benchmark: $(VENV)/installed-$(FILES) $(VENV)/benchmark
	$(BIN)/python benchmarks/speed.py $(ARGS)

results: $(VENV)/installed-$(FILES)
	$(BIN)/python benchmarks/results.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed-$(FILES): pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	rm -f $(VENV)/installed-*
	touch $@

$(VENV)/dev $(VENV)/benchmark: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[$(notdir $@)]'
	touch $@
