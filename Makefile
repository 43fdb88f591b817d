# The first of these that pyproject.toml supports is used. `make PYTHON=...` names another.
PYTHON ?= python3 python3.13 python3.12 python3.11 python \
	$(wildcard $(or $(PYENV_ROOT),$(HOME)/.pyenv)/versions/3.1[123]*/bin/python3)
SUPPORTED := -c 'import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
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

# An environment that an unsupported Python made is replaced. uv, if it is there, fetches a Python.
$(VENV)/ready:
	@$(BIN)/python $(SUPPORTED) 2>/dev/null && exit; \
	clear=$(if $(wildcard $(VENV)/pyvenv.cfg),--clear); \
	for python in $(PYTHON); do \
		$$python $(SUPPORTED) 2>/dev/null && exec $$python -m venv $$clear $(VENV); \
	done; \
	uv venv --quiet --seed --python 3.13 $$clear $(VENV) 2>/dev/null && exit; \
	echo 'Wuglet needs Python 3.11 to 3.13, with venv: install Python 3.13, or uv to fetch it.' >&2; \
	exit 1
	@touch $@

$(VENV)/installed-$(FILES): pyproject.toml | $(VENV)/ready
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -qq build
	rm -f $(VENV)/installed-*
	touch $@

$(VENV)/dev $(VENV)/benchmark: pyproject.toml | $(VENV)/ready
	$(INSTALL) --editable '.[$(notdir $@)]'
	touch $@
