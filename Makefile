# Each target installs what it needs, from pinned requirements, under .venvs/ and build/.
PYTHON ?= python3
FUZZ_SECONDS ?= 600

BIN := .venvs/dev/bin
SOURCES := $(shell find shared/answerkey tools/answerkey_tools -type f -not -name '*.pyc') shared/extensions.py setup.py pyproject.toml
STACK := .venvs/dev/.ready .venvs/sam/.ready .venvs/ministack/.ready
PYTEST := $(BIN)/python -m pytest -q

.PHONY: help demo dev test lint unit integration fuzz scan soak bench clean
.SECONDARY:

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: $(STACK) ## deploy to a local stack, solve the samples there, and clean up
	PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo

dev: $(STACK) ## the same, but leave the stack running until Ctrl-C
	PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo --keep

test: lint unit integration ## everything that CI runs

lint: .venvs/dev/.ready ## ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=shared:tools:functions/batch $(BIN)/lint-imports

# Builds go beside the source tree, never into it, where a stale one would hide an edit.
unit: build/compiled/.ready build/checked/.ready ## the library: compiled, checked and uncompiled
	EXPECT_BUILD=compiled PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) -n auto tests/library
	EXPECT_BUILD=checked PYTHONPATH=$(CURDIR)/build/checked $(PYTEST) -n auto tests/library
	EXPECT_BUILD=uncompiled PYTHONPATH=$(CURDIR)/shared:$(CURDIR)/tools $(PYTEST) -n auto tests/library

integration: build/compiled/.ready $(STACK) ## the command, the handlers, the packages and the stack
	PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) -n auto --dist loadfile tests --ignore tests/library

fuzz: .venvs/fuzz/.ready ## fuzz the compiled reader under AddressSanitizer; needs clang
	rm -rf build/fuzz build/setup-required
	ANSWERKEY_BUILD=required CC=clang LDSHARED="clang -shared" CFLAGS=-fsanitize=address,fuzzer-no-link \
		.venvs/fuzz/bin/pip install --quiet --no-deps --no-build-isolation --target build/fuzz .
	PYTHONPATH=build/fuzz .venvs/fuzz/bin/python -m tests.fuzz_reader $(FUZZ_SECONDS)

scan: .venvs/checkov/.ready ## checkov on the template
	AWS_EC2_METADATA_DISABLED=true .venvs/checkov/bin/checkov --config-file .checkov.yaml

soak: build/compiled/.ready $(STACK) ## 2,000 uploads and the largest inputs, on a local stack
	PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m benchmarks.soak

bench: build/bench/.ready .venvs/dev/.ready .venvs/sam/.ready ## the benchmarks; PEERS="PROBLEM=EXECUTABLE ..."
	$(BIN)/python -m scripts.offline .venvs/sam/bin/sam build >/dev/null
	build/bench/bin/python -m benchmarks.solvers $(PEERS)
	build/bench/bin/python -m benchmarks.overheads
	build/bench/bin/python -m benchmarks.replay

clean: ## remove all that the other targets made
	rm -rf .venvs .aws-sam build dist *.egg-info

.venvs/%/.ready: requirements/%.txt
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-deps -r $<
	@touch $@

build/compiled/.ready: MODE = required
build/checked/.ready: MODE = checked
build/%/.ready: $(SOURCES) .venvs/dev/.ready
	rm -rf $(@D) build/setup-$(MODE)
	ANSWERKEY_BUILD=$(MODE) $(BIN)/pip install --quiet --disable-pip-version-check \
		--no-deps --no-build-isolation --target $(@D) .
	@touch $@

# The command as a user installs it, with nothing of the test tools to slow its start.
build/bench/.ready: $(SOURCES)
	$(PYTHON) -m venv $(@D)
	ANSWERKEY_BUILD=required $(@D)/bin/pip install --quiet --disable-pip-version-check \
		-c requirements/dev.txt -r shared/requirements.txt matplotlib .
	@touch $@
