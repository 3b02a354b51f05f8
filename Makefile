# Each target installs what it needs, from pinned requirements, under .venvs/ and build/.
PYTHON ?= python3
FUZZ_SECONDS ?= 600

BIN := .venvs/dev/bin
STACK := .venvs/dev/.ready .venvs/sam/.ready .venvs/ministack/.ready
INSTALL := pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest -q
ON_LAYER := PYTHONPATH=$(CURDIR)/.aws-sam/build/SharedLayer/python build/bench/bin/python
UPGRADE := tests/deployment/test_upgrade.py

.PHONY: help demo dev check test lint unit integration packages arm64 upgrade fuzz scan soak capacity nginx mutate bench clean ALWAYS
.SECONDARY:

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: $(STACK) ## deploy to a local stack, solve the samples there, and clean up
	@PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo

dev: $(STACK) ## the same, but leave the stack running until Ctrl-C
	@PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo --keep

check: lint build/compiled/.ready ## lint and the quick tests: the library, the command, the release
	EXPECT_BUILD=compiled PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) -n auto \
		tests/library tests/commands tests/released

test: lint unit integration ## everything that CI runs

lint: .venvs/dev/.ready ## ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=functions/web $(BIN)/mypy --cache-dir .mypy_cache/web functions/web/app.py
	PYTHONPATH=shared:tools:functions/batch:functions/web $(BIN)/lint-imports

unit: build/compiled/.ready build/checked/.ready ## the library: compiled, checked and uncompiled
	EXPECT_BUILD=compiled PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) -n auto tests/library
	EXPECT_BUILD=checked PYTHONPATH=$(CURDIR)/build/checked $(PYTEST) -n auto tests/library
	EXPECT_BUILD=uncompiled PYTHONPATH=$(CURDIR)/shared:$(CURDIR)/tools $(PYTEST) -n auto tests/library

integration: build/compiled/.ready .venvs/judges/.ready $(STACK) ## the command, the handlers, the packages and the stack
	PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) -n auto --dist loadfile tests \
		--ignore tests/library --ignore $(UPGRADE)

packages: build/compiled/.ready .venvs/judges/.ready ## verifyproblem and p2d, with every wrong solution
	ALL_SOLUTIONS=1 PYTHONPATH=$(CURDIR)/build/compiled $(PYTEST) tests/packages/test_judges.py

arm64: .venvs/dev/.ready ## the library's tests on the arm64 layer, under qemu; needs Debian's apt
	PYTHON="$(PYTHON)" scripts/arm64.sh

upgrade: $(STACK) ## deploy the release to a local stack, then this tree over it; needs git history
	PYTHONPATH=$(CURDIR)/shared:$(CURDIR)/tools $(PYTEST) $(UPGRADE)

fuzz: .venvs/fuzz/.ready ## fuzz the compiled reader under AddressSanitizer; needs clang
	rm -rf build/fuzz
	ANSWERKEY_BUILD=required CC=clang LDSHARED="clang -shared" CFLAGS=-fsanitize=address,fuzzer-no-link \
		.venvs/fuzz/bin/$(INSTALL) --no-deps --no-build-isolation --target build/fuzz .
	PYTHONPATH=build/fuzz .venvs/fuzz/bin/python -m tests.fuzz_reader $(FUZZ_SECONDS)

scan: .venvs/checkov/.ready ## checkov on the template
	AWS_EC2_METADATA_DISABLED=true CKV_PARSE_ERROR_FAIL=true \
		.venvs/checkov/bin/checkov --config-file .checkov.yaml

soak: build/compiled/.ready $(STACK) ## 2,000 uploads and a large one, on a local stack
	PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m benchmarks.soak

capacity: build/compiled/.ready $(STACK) ## the largest inputs, under a function's memory and clock
	PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m benchmarks.capacity

nginx: build/compiled/.ready ## check replay's rejections against a real nginx on loopback; needs nginx
	PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m benchmarks.nginx

mutate: build/compiled/.ready ## run the test plans on mutants of the right solutions
	PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m scripts.mutate

bench: build/bench/.ready .venvs/dev/.ready .venvs/sam/.ready ## the benchmarks; PEERS="PROBLEM=EXECUTABLE ..."
	$(BIN)/python -m scripts.offline .venvs/sam/bin/sam build >/dev/null
	$(ON_LAYER) -m benchmarks.solvers $(PEERS)
	build/bench/bin/python -m benchmarks.overheads
	build/bench/bin/python -m benchmarks.replay
	build/bench/bin/python -m benchmarks.grade

clean: ## remove everything that the other targets made
	rm -rf .venvs .aws-sam build dist *.egg-info

.venvs/%/.ready: requirements/%.txt
	@echo "Installing $< into $(@D) (once; this can take a few minutes)"
	@$(PYTHON) -m venv --clear $(@D)
	@$(@D)/bin/$(INSTALL) --no-deps -r $<
	@touch $@

# Builds stay out of the source tree, where an old compiled module would hide an edit.
build/compiled/.ready build/checked/.ready: .venvs/dev/.ready ALWAYS
	@$(BIN)/python -m scripts.build $(notdir $(@D))

# The command as a user installs it, without the test tools, which would slow its start.
build/bench/.ready: ALWAYS
	$(PYTHON) -m venv $(@D)
	ANSWERKEY_BUILD=required $(@D)/bin/$(INSTALL) \
		-c requirements/dev.txt -r shared/requirements.txt matplotlib .
