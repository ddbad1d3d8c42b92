# Every target first builds .venv from the pinned versions, if it is missing or out of date.

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
UV := $(BIN)/uv --quiet --system-certs pip
# uv is several times faster, but only pip reads a mirror or proxy from pip.conf.
install = $(UV) install --python $(BIN)/python $(1) $(2) || $(PIP) $(1)
PYTEST := $(BIN)/python -m pytest -ra
# More processes than cores, because many tests wait on a server. tests/conftest.py makes the groups.
PARALLEL := --numprocesses 3 --dist loadgroup --no-loadscope-reorder
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)

# Without bytecode, every process that a test starts would compile its imports anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench soak test-opensearch2 test-elasticsearch test-slow pins

# Run everything on this machine. FILES=path indexes your files in place of the demo's.
demo: .venv/.runtime
	@$(BIN)/antheap up $(FILES)

test: .venv/.dev
	$(PYTEST) $(PARALLEL) $(TESTS)

INTEGRATION := $(PARALLEL) tests/ingest tests/portal tests/service

test-opensearch2: .venv/.dev
	ANTHEAP_TEST_ENGINE=opensearch=2.19 $(PYTEST) $(INTEGRATION)

# Elastic's test distribution, fetched with mvn. It has no `rank_features` field, which a whole
# collection's topics need, and no GET /.
test-elasticsearch: .venv/.dev
	ANTHEAP_TEST_ENGINE=elasticsearch=9.1.5 $(PYTEST) $(INTEGRATION) \
		--ignore-glob 'tests/service/*_topics.py' --ignore tests/portal/test_connections.py

# Installing as a user would, with empty caches; and an Elasticsearch with security on.
test-slow: .venv/.dev
	$(PYTEST) tests/slow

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
COMPILE := $(UV) compile pyproject.toml --upgrade --universal --python-version 3.11 \
	--no-annotate --custom-compile-command 'make pins'
pins: | $(BIN)/uv
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --output-file requirements-dev.txt --all-extras --constraint requirements.txt

.venv/.dev: requirements-dev.txt .venv/.runtime
	@$(call install,-r requirements-dev.txt)
	@touch $@

.venv/.runtime: requirements.txt pyproject.toml | $(BIN)/uv
	@echo "Installing Python packages into .venv, once."
	@$(call install,-r requirements.txt -e .,--compile-bytecode)
	@touch $@

$(BIN)/uv: | $(BIN)/pip
	@$(PIP) 'uv>=0.14'

$(BIN)/pip:
	$(or $(PYTHON),$(error Antheap needs Python 3.11 or newer; name one with PYTHON=path)) -m venv .venv
