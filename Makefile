# Each target sets up what it needs. Python 3.11 or later must be installed.
PYTHON ?= python3
VENV ?= .venv
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := $(VENV)/bin

.PHONY: run test bench lint format constraints

run: $(VENV)/.runtime
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=8 --dist=loadfile --database=sqlite $(ARGS)
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=8 --dist=loadfile --database=postgresql $(ARGS)

# Compiled first, as pip does for an installed copy, in case Python is set not to cache bytecode.
bench: $(VENV)/.dev
	$(BIN)/python -m compileall -q benchgrid benchmarks catalog
	$(BIN)/python -m tests.perf $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# Pins the newest versions that pyproject.toml allows. No one NumPy has wheels for every Python.
constraints:
	$(PYTHON) -m venv --clear .venv-constraints
	.venv-constraints/bin/python -m pip install --quiet --editable '.[dev]'
	.venv-constraints/bin/python -m pip freeze --exclude-editable --exclude numpy > constraints.txt
	rm -r .venv-constraints

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Benchgrid needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@ $(VENV)/.runtime

include toolchains.mk
