# make run ARGS="--host 0.0.0.0" passes flags to `serve`; make test ARGS="-k clock" to pytest.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test quick lint strings benchmark faults lowest

run: .venv/installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m tests $(ARGS)

quick: .venv/installed-dev
	$(BIN)/python -m tests quick $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python .ci/strings.py --check

strings: .venv/installed
	$(BIN)/python .ci/strings.py

benchmark: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults $(ARGS)

# The tests on the oldest release of each dependency that requirements.txt allows.
lowest: .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-header --no-annotate \
		--python .venv/lowest requirements.txt > .venv/lowest/pins.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest/pins.txt -r requirements-dev.txt
	.venv/lowest/bin/python -m tests $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Gin Club needs Python 3.11 or later: name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/installed-dev: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@ .venv/installed
