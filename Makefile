# make run ARGS="--host 0.0.0.0" passes flags to `serve`; make test ARGS="-k clock" to pytest.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Only the checks need Node. Without it, `make test` names what it skips.
NODE_TOOLS := $(if $(shell command -v npm),node_modules/.package-lock.json)

.PHONY: run test quick lint strings benchmark faults lock lowest

run: .venv/installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/installed-dev $(NODE_TOOLS)
	$(BIN)/python -m tests $(ARGS)

quick: .venv/installed-dev
	$(BIN)/python -m tests quick $(ARGS)

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	! LC_ALL=C.UTF-8 grep -rnE '.{121}' templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python .ci/strings.py --check
	npm run --silent lint

strings: .venv/installed
	$(BIN)/python .ci/strings.py

benchmark: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults $(ARGS)

# After a change to the requirements; ARGS=--upgrade takes the newest that they allow.
lock: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		requirements-dev.txt --output-file requirements.lock $(ARGS)

# The tests on the oldest release of each dependency that requirements.txt allows.
lowest: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-header --no-annotate \
		--python .venv/lowest requirements.txt > .venv/lowest/pins.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest/pins.txt -r requirements-dev.txt
	.venv/lowest/bin/python -m tests $(ARGS)

node_modules/.package-lock.json: package-lock.json
	npm ci --loglevel=error

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Gin Club needs Python 3.11 or later: name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet -c requirements.lock -r requirements.txt
	@touch $@

.venv/installed-dev: requirements.txt requirements-dev.txt requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet -c requirements.lock -r requirements-dev.txt
	@touch $@ .venv/installed
