PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-web lint lint-web bench

run: .venv/run.ready
	MAZEHALL_WEB_PORT=$${MAZEHALL_WEB_PORT:-2280} MAZEHALL_WEB_HOST=$${MAZEHALL_WEB_HOST:-localhost} \
		$(BIN)/mazehall serve

# The tests start Python hundreds of times, so it must keep what it compiles.
test: .venv/test.ready
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 4 --dist worksteal

test-web: .venv/browser.ready
	$(BIN)/pytest tests/browser

lint: .venv/lint.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

bench: .venv/bench.ready
	$(BIN)/python -m benchmarks

# Each target installs only the extras that it needs.
extras.test := [test,cluster]
extras.browser := [test,browser]
extras.lint := [lint,cluster]
extras.bench := [bench,cluster,test,browser]

.venv/%.ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(extras.$*)'
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
