# Each target makes the environment that it needs, under .venv/.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
OLDEST_PYTHON ?= python3.10
RELEASE ?= e62cedb

.PHONY: demo test test-oldest samples docs clean
.PHONY: bench bench-grading bench-projects bench-release bench-environment

demo: $(VENV)/installed
	$(BIN)/mazecheck --generate --seed 1 > $(VENV)/demo.txt
	$(BIN)/mazecheck --draw $(VENV)/demo.txt
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -R samples/submission "$$copy" \
		&& $(BIN)/mazecheck --evaluate "$$copy/submission"

test: $(VENV)/installed-test
	$(BIN)/flake8
	$(BIN)/mypy --strict
	$(BIN)/pytest -q -n auto

# On the oldest Python with the lowest dependencies, and from the sdist, which must hold all
# that the tests need.
test-oldest: $(VENV)/installed-test
	rm -rf $(VENV)-oldest
	./make-venv.sh $(OLDEST_PYTHON) $(VENV)-oldest
	$(BIN)/python -m build --sdist --no-isolation --outdir $(VENV)-oldest > $(VENV)-oldest/log
	cd $(VENV)-oldest && tar xzf mazecheck-*.tar.gz && cd mazecheck-*/ \
		&& ../bin/pip install --quiet --constraint oldest.txt ".[test]" \
		&& ../bin/pytest -q -n auto

samples: $(VENV)/installed
	$(BIN)/python samples/rebuild.py

docs: $(VENV)/installed-test
	$(BIN)/python -m tests.rules_page > $(VENV)/rules.md
	mv $(VENV)/rules.md docs/rules.md

# An environment of its own, since an editable install slows every start.
# BASELINE=path/to/analyzer.py compares with that script instead of the reference.
bench: bench-environment
	$(VENV)-bench/bin/python tests/bench/files.py $(BASELINE)

# These two run beside the release that RELEASE names.
bench-grading: bench-environment bench-release
	$(VENV)-bench/bin/python tests/bench/grading.py $(VENV)-release/bin/mazecheck

bench-projects: bench-environment bench-release
	$(VENV)-bench/bin/python tests/bench/projects.py $(VENV)-release/bin/mazecheck $(PROJECTS)

bench-release:
	./make-venv.sh $(PYTHON) $(VENV)-release
	$(VENV)-release/bin/pip install --quiet "git+file://$(CURDIR)@$(RELEASE)"

bench-environment:
	./make-venv.sh $(PYTHON) $(VENV)-bench
	$(VENV)-bench/bin/pip install --quiet ".[bench]"

clean:
	rm -rf $(VENV) $(VENV)-* build dist *.egg-info

$(VENV)/installed: setup.cfg
	./make-venv.sh $(PYTHON) $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-test: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@
