PYTHON ?= python3
MYPY_FLAGS = --warn-return-any --warn-unused-ignores --ignore-missing-imports \
	--disallow-untyped-defs --check-untyped-defs

.PHONY: install run debug clean lint build

install:
	$(PYTHON) -m pip install flake8 mypy build

run:
	$(PYTHON) a_maze_ing.py config.txt

debug:
	$(PYTHON) -m pdb a_maze_ing.py config.txt

clean:
	rm -rf __pycache__ mazegen/__pycache__ .mypy_cache build mazegen.egg-info

lint:
	flake8 .
	mypy . $(MYPY_FLAGS)

build:
	$(PYTHON) -m build --wheel --outdir .
	rm -rf build mazegen.egg-info
