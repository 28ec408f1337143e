PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/run.ready
	$(BIN)/mazehall serve

test: .venv/test.ready
	$(BIN)/pytest -n 4 --dist worksteal

lint: .venv/lint.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench.ready
	$(BIN)/python -m benchmarks

# Each target installs only the extras that it needs.
extras.test := [test,cluster]
extras.lint := [lint,cluster]
extras.bench := [bench,cluster]

.venv/%.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(extras.$*)'
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
