PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip
TORCH := $(shell grep '^torch==' requirements.txt)
CPU_WHEELS := https://download.pytorch.org/whl/cpu

.PHONY: demo test lint light setup browser benchmark

# The demo never replaces a model of yours.
demo: DB := $(if $(wildcard db/db.json),db/demo.json,db/db.json)
demo: setup
	$(BIN)/python train.py --db $(DB) sample.txt
	$(BIN)/python gen.py --db $(DB) -n 8

test: .venv/development browser
	$(BIN)/python -m pytest -q

# Builds the light install in a fresh environment, weighs it, and runs the bot from it.
light: .venv/development
	$(BIN)/python -m pytest -q -s -m installs tests/hosting

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/development
	$(BIN)/python -m benchmarks $(CORPORA) $(if $(RELEASE),--release $(RELEASE))

setup: .venv/installed

$(BIN)/python:
	$(PYTHON) -m venv .venv

# On Linux, PyPI's torch brings gigabytes of GPU libraries. `make GPU=1 setup` asks for them.
.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	@if [ -z "$(GPU)" ] && [ "$$(uname)" = Linux ]; then \
		$(PIP) install -q --no-deps --retries 0 --timeout 5 --index-url $(CPU_WHEELS) $(TORCH) 2>/dev/null \
		|| echo "PyTorch's CPU build can't be reached, so pip will choose $(TORCH)."; \
	fi
	$(PIP) install -q -r requirements.txt
	$(PIP) install -q --no-deps -e .
	@touch $@

.venv/development: requirements-dev.txt .venv/installed
	$(PIP) install -q -r requirements-dev.txt
	@$(PIP) install -q kenlm==0.3.0 || echo "KenLM needs a C++ compiler and CMake. Its one test will be skipped."
	@touch $@

# The playground's tests drive Chromium: the system's, or else one that Playwright fetches.
browser: .venv/development
	@if [ -n "$$MARKOS_CHROMIUM" ] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ] && apt-get update -qq && apt-get install -y -qq chromium; then :; \
	else $(BIN)/playwright install chromium; fi
