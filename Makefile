# Everything is installed into .venv by pip, so this machine's index settings apply.
# ARGS is passed on: `make test ARGS="-k approval"`.

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$python && break; done)
WORKERS ?= 3
EXTRAS := postgres,server,http,mcp,sqlalchemy,temporal,routing,embeddings
CORE_TESTS := tests/contract tests/protocol tests/store tests/gate tests/plans tests/chaos
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
INSTALL := $(PIP) --no-compile --constraint constraints.txt
# Packages are compiled as they are first imported, and the tests start many processes.
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo docs install lint pytest long quick test bench chaos explore openapi growth limits load million neighbours constraints release-check
.NOTPARALLEL:

demo: .venv/has-base
	$(BIN)/callgate demo $(ARGS)

install: .venv/has-test

# Builds the manual into build/site; ARGS=serve serves it on loopback.
docs: .venv/has-docs
	rm -rf build/pages && mkdir -p build/pages
	git ls-files '*.md' '*.yaml' '*.yml' docs examples tests/support/pages.py | tar -cf - -T - | tar -xf - -C build/pages
	$(BIN)/python docs/api.py build/pages/api
	$(BIN)/zensical $(or $(ARGS),build --strict)

test: lint pytest

lint: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

pytest: .venv/has-test
	$(BIN)/python -m pytest -n $(WORKERS) --dist worksteal -m "not long" $(ARGS)

long: .venv/has-test
	$(BIN)/python -m pytest -n $(WORKERS) -m long $(ARGS)

# The core's tests on SQLite, without the slow ones.
quick: .venv/has-test
	$(BIN)/python -m pytest -n $(WORKERS) --dist worksteal -m "not slow" $(CORE_TESTS) $(ARGS)

chaos: .venv/has-test
	$(BIN)/python -m chaos $(ARGS)

# Many more generated requests for each operation of the published OpenAPI documents.
openapi: .venv/has-test
	CALLGATE_OPENAPI_ROUNDS=25 $(BIN)/python -m pytest tests/integrations/http/test_real_documents.py $(ARGS)

explore: .venv/has-base
	$(BIN)/python -m explore $(ARGS)

# Installs the last commit as users do, from a wheel and from a git URL, and runs the demo and each example.
release-check: | .venv/made
	$(BIN)/python -m tests.release.installs

bench: .venv/has-bench
	$(BIN)/python -m bench $(ARGS)

# A line that starts with `load` is a directive to make.
growth limits million neighbours load: .venv/has-bench
	$(BIN)/python -m bench.$@ $(ARGS)

# Keeps the pins that still fit; ARGS=--upgrade moves them all. Unlike pip, uv resolves for every platform
# and Python at once, but it has to be told pip's index.
constraints: | .venv/made
	$(PIP) uv
	index=$${PIP_INDEX_URL:-$$($(BIN)/python -m pip config get global.index-url 2>/dev/null)}; \
	$(BIN)/uv pip compile pyproject.toml --all-extras --group test --group bench --group docs --universal \
		--python-version 3.11 --no-header --no-annotate --quiet --output-file constraints.txt \
		$${index:+--default-index "$$index"} $(ARGS)

.venv/made:
	@test -n "$(PYTHON)" || { echo "Callgate needs Python 3.11 or later: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-base: pyproject.toml constraints.txt | .venv/made
	$(INSTALL) --editable .
	@touch $@

# Dependency groups came with pip 25.1.
.venv/has-test: pyproject.toml constraints.txt | .venv/made
	$(PIP) 'pip>=25.1'
	$(INSTALL) --editable '.[$(EXTRAS)]' --group test
	@touch .venv/has-base $@

.venv/has-bench: .venv/has-test
	$(INSTALL) --group bench
	@touch $@

.venv/has-docs: pyproject.toml constraints.txt | .venv/made
	$(PIP) 'pip>=25.1'
	$(INSTALL) --editable '.[server]' --group docs
	@touch $@
