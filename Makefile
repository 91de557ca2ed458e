PYTHON ?= $(shell for name in python3.11 python3.12 python3.13 python3; do command -v $$name && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test lint bench cards screenshots messages venv

demo: .venv/.demo
	$(BIN)/elobot demo $(ARGS)

run: .venv/.run
	$(BIN)/elobot run $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict bot benchmarks
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# Draws every kind of card at a phone's width, into build/cards. ARGS names topics, or is --help.
cards: .venv/.dev
	$(BIN)/python -m tests.gallery $(ARGS)

# Takes the pictures of the docs and the README again.
screenshots: .venv/.dev
	$(BIN)/python -m tests.gallery --docs

# Brings each language's catalogue in line with the messages in the source, and starts a new language's.
messages: .venv/.dev
	$(BIN)/python -m tests.catalogue

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

# Makes .venv, also in the place of one that is half made or has too old a Python.
venv:
	@if ! { test -x $(BIN)/pip && $(BIN)/python $(NEW_ENOUGH); } 2>/dev/null; then \
		"$(PYTHON)" $(NEW_ENOUGH) 2>/dev/null || { \
			echo "elobot needs Python 3.11 or newer, but found: $$("$(PYTHON)" --version 2>/dev/null || echo none)." >&2; \
			echo "Install it, or name it: make PYTHON=/path/to/python3.11" >&2; exit 1; }; \
		"$(PYTHON)" -m venv --clear .venv || { rm -rf .venv; exit 1; }; \
	fi

.venv/.run: pyproject.toml constraints.txt | venv
	$(INSTALL) .
	touch $@

.venv/.demo .venv/.dev .venv/.bench: .venv/.%: pyproject.toml constraints.txt | venv
	$(INSTALL) ".[$*]"
	touch $@
