PYTHON ?= python3
VENV := .venv
JUDGE := $(VENV)/bin/judge
NATIVE := $(wildcard judge/_process/launcher/* reference/*/_kernel.c)
RIGHT := cases/swea-5656/submissions/accepted/queue_blast.c
WRONG := $(wildcard cases/swea-5656/submissions/wrong_answer/top-row-skipped.*)
HUNT := --count 4000 --seconds 900

# Passed through the environment, so that a file's name is never read as shell or make syntax.
override PROBLEM := $(value PROBLEM)
override SOLUTION := $(value SOLUTION)
override FOLDER := $(value FOLDER)
export PROBLEM SOLUTION FOLDER

.PHONY: demo test quick lint cases judge stress bench measure mutants vsix clean

demo: $(VENV)/.installed
	$(JUDGE) run 5656 $(RIGHT)
	@echo
	$(JUDGE) run 5656 $(WRONG) || test $$? -eq 1
	@$(JUDGE) run 5656 $(WRONG) --json --no-shrink --fail-fast | grep -q '"language": "[a-z]*", "verdict": "WA"'

test: $(VENV)/.dev
	$(VENV)/bin/pytest -q -n auto --dist worksteal $(ARGS)

quick: $(VENV)/.dev
	$(VENV)/bin/pytest -q -n auto --dist worksteal -m 'not slow' $(ARGS)

lint: $(VENV)/.dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

cases: $(VENV)/.installed
	$(JUDGE) cases

judge stress: $(VENV)/.installed
	@test -n "$$PROBLEM" -a -n "$$SOLUTION" || { echo "usage: make $@ PROBLEM=5656 SOLUTION=FILE" >&2; exit 2; }
	@$(JUDGE) $(subst judge,run,$@) $(ARGS) -- "$$PROBLEM" "$$SOLUTION"

bench: cases
	$(VENV)/bin/python -m benchmarks $(ARGS)

measure: $(VENV)/.installed
	@test -n "$$FOLDER" || { echo "usage: make $@ FOLDER=DIR ARGS=--fix" >&2; exit 2; }
	@$(VENV)/bin/python -m benchmarks.labelled $(ARGS) -- "$$FOLDER"

mutants: cases
	-$(JUDGE) strength 5656 $(wildcard cases/swea-5656/submissions/accepted/*.c*) $(HUNT) $(ARGS)
	-$(JUDGE) strength 13460 $(wildcard cases/boj-13460/submissions/accepted/*.c*) $(HUNT) $(ARGS)

# It is built in a copy, so that nothing which npm fetches lands among the sources.
vsix:
	rm -rf build/vscode && mkdir -p build && cp -R editors/vscode build/vscode
	cd build/vscode && npm install --silent --no-audit --no-fund \
		&& npx vsce package --skip-license --allow-missing-repository --out ../banrye.vsix

clean:
	rm -rf $(VENV) build *.egg-info cases/*/suite reference/*/*.so judge/_process/banrye-launcher

$(VENV)/.installed: pyproject.toml setup.py $(NATIVE)
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	$(VENV)/bin/python -m compileall -q judge generators reference
	@touch $@

$(VENV)/.dev: $(VENV)/.installed
	$(VENV)/bin/pip install --quiet --editable '.[dev]'
	@touch $@
