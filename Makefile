# Each target makes the environment that it needs, under .venv/.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test samples docs bench clean

demo: $(VENV)/installed
	$(BIN)/mazecheck --generate --seed 1 > $(VENV)/demo.txt
	$(BIN)/mazecheck --draw $(VENV)/demo.txt
	$(BIN)/mazecheck --evaluate samples/submission

test: $(VENV)/installed-test
	$(BIN)/flake8
	$(BIN)/mypy --strict
	$(BIN)/pytest -q -n auto

samples: $(VENV)/installed
	$(BIN)/python samples/rebuild.py

docs: $(VENV)/installed-test
	$(BIN)/python -m tests.rules_page > $(VENV)/rules.md
	mv $(VENV)/rules.md docs/rules.md

# An environment of its own, since an editable install slows every start.
# BASELINE=path/to/analyzer.py compares with that script instead of the reference.
bench:
	$(PYTHON) -m venv $(VENV)-bench
	$(VENV)-bench/bin/pip install --quiet ".[bench]"
	$(VENV)-bench/bin/python tests/bench/run.py $(BASELINE)

clean:
	rm -rf $(VENV) $(VENV)-bench build dist *.egg-info

$(VENV)/installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-test: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@
