PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: sim test lint lint-page bench virtual-pi catalogues

sim: $(VENV)/has-web
	@$(BIN)/tablebox sim $$($(BIN)/python -m firmware_host.simulator.best_view $(ARGS)) $(ARGS)

test: $(VENV)/has-dev
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules/has-dev
	node_modules/.bin/eslint firmware_host eslint.config.js
	node_modules/.bin/tsc

bench: $(VENV)/has-dev $(if $(TABLEBOX_MPF),.venv-mpf/has-mpf)
	TABLEBOX_MPF_PYTHON=.venv-mpf/bin/python $(BIN)/python -m tests.benchmarks $(ARGS)

catalogues: $(VENV)/has-dev
	$(BIN)/python -m tools.catalogues $(ARGS)

virtual-pi: $(VENV)/has-dev
	$(BIN)/python -m tests.virtual_pi $(ARGS)

node_modules/has-dev: package.json
	npm install --silent --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

.venv-mpf/has-mpf:
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("tablebox needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
