# Every target first builds .venv from the pinned versions, if it is missing or out of date.

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)

# Without bytecode, every process that a test starts would compile its imports anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench soak test-install test-engines pins

# Run everything on this machine. FILES=path indexes your files in place of the demo's.
demo: .venv/.runtime
	@$(BIN)/antheap up $(FILES)

test: .venv/.dev
	$(BIN)/python -m pytest -rs $(TESTS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.speed $(CORPUS)

soak: .venv/.dev
	$(BIN)/python -m benchmarks.soak

# Move every pin to the newest version that pyproject.toml allows.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --upgrade --universal --system-certs \
	--python-version 3.11 --no-annotate --custom-compile-command 'make pins'
pins: | $(BIN)/pip
	$(PIP) --upgrade uv
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --output-file requirements-dev.txt --all-extras --constraint requirements.txt

.venv/.dev: requirements-dev.txt .venv/.runtime
	$(PIP) --requirement requirements-dev.txt
	@touch $@

.venv/.runtime: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Python packages into .venv, once."
	@$(PIP) --requirement requirements.txt --editable .
	@touch $@

$(BIN)/pip:
	$(or $(PYTHON),$(error Antheap needs Python 3.11 or newer; name one with PYTHON=path)) -m venv .venv
