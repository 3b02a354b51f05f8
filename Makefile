# Each target installs what it needs, from pinned requirements, under .venvs/ and build/.
FUZZ_SECONDS ?= 600

# Finds the first Python that is 3.11 or later. The python3 of macOS is older.
ifndef PYTHON
PYTHON := $(shell for name in python3 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
endif

BIN := .venvs/dev/bin
STACK := .venvs/dev/.ready .venvs/sam/.ready .venvs/ministack/.ready
INSTALL := pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest -q
COMPILED := PYTHONPATH="$(CURDIR)/build/compiled"
SOURCE := PYTHONPATH="$(CURDIR)/shared:$(CURDIR)/tools" PYTHONDONTWRITEBYTECODE=1
ON_LAYER := PYTHONPATH="$(CURDIR)/.aws-sam/build/SharedLayer/python" build/bench/bin/python
UPGRADE := tests/deployment/test_upgrade.py
AT_ONCE := --no-print-directory --jobs --keep-going $(if $(filter output-sync,$(.FEATURES)),--output-sync)

.PHONY: help demo dev outside check test python system latex compilers lint unit checked uncompiled integration stack
.PHONY: lean prove slow packages arm64 upgrade fuzz scan soak capacity nginx mutate timeouts bench clean ALWAYS
.SECONDARY:

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: $(STACK) ## deploy to a local stack, solve the samples there, and clean up
	@PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo

dev: $(STACK) ## the same, but leave the stack running until Ctrl-C
	@PYTHONPATH=shared:tools $(BIN)/python -m scripts.demo --keep

check: lint build/compiled/.ready ## lint and the quick tests: the library, the command, stored data
	EXPECT_BUILD=compiled $(COMPILED) $(PYTEST) -n auto tests/library tests/commands tests/released

test: system ## lint, unit, integration and stack, all at once
	@echo "Running every stage at once. Each reports when it ends, within a few minutes."
	@$(MAKE) $(AT_ONCE) stack integration unit lint
	@echo "All stages passed."

# These install what pip cannot. Every venv needs `python`, `test` needs `system`, `packages` needs
# `latex`, and `slow` needs `compilers`.
python system latex compilers:
	@scripts/system_packages.sh "$(PYTHON)" $@

lint: .venvs/dev/.ready ## ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=shared:tools:functions/batch:functions/web $(BIN)/lint-imports

unit: build/compiled/.ready checked uncompiled ## the library: compiled, checked and uncompiled
	EXPECT_BUILD=compiled $(COMPILED) $(PYTEST) tests/library

checked: build/checked/.ready
	EXPECT_BUILD=checked PYTHONPATH="$(CURDIR)/build/checked" $(PYTEST) tests/library

uncompiled: .venvs/dev/.ready
	EXPECT_BUILD=uncompiled $(SOURCE) $(PYTEST) tests/library

integration: build/compiled/.ready .venvs/judges/.ready ## the command, the handlers and the packages
	$(COMPILED) $(PYTEST) -n auto --dist loadfile -m "not (stack or slow or lean)" --ignore tests/library

stack: build/compiled/.ready $(STACK) ## the deployed application and its page, on a local stack
	$(COMPILED) $(PYTEST) -m "stack and not slow" tests/deployment tests/docs tests/web

slow: compilers build/compiled/.ready .venvs/judges/.ready $(STACK) ## the whole runs that test leaves out: builds, installs, more languages, and the large problems' packages
	$(COMPILED) $(PYTEST) -n auto --dist loadfile -m slow --ignore $(UPGRADE)

prove: lean build/compiled/.ready ## check the proofs, and compare the proved programs with answerkey; needs Lean
	rm -rf proofs/.lake/build/bin
	cd proofs && lake build && lake env leanchecker RateLimiter CoffeeBreak Mexanization
	$(COMPILED) $(PYTEST) -n auto tests/proofs
	$(SOURCE) $(PYTEST) -n auto tests/proofs/test_agreement.py -k "not each_plan"

lean:
	@command -v lake >/dev/null || { echo "make prove needs Lean 4, and found no lake on PATH." \
		"Install elan (https://github.com/leanprover/elan), which then fetches" \
		"$$(cat proofs/lean-toolchain) by itself." >&2; exit 2; }

packages: latex build/compiled/.ready .venvs/judges/.ready ## verifyproblem and p2d, with every wrong solution
	ALL_SOLUTIONS=1 $(COMPILED) $(PYTEST) --timeout 3600 tests/packages/test_judges.py

arm64: .venvs/dev/.ready ## the library's tests on the arm64 layer, under qemu; needs Debian's apt
	PYTHON="$(PYTHON)" scripts/arm64.sh

upgrade: $(STACK) ## deploy each release to a local stack, then this tree over it; needs git history
	$(SOURCE) $(PYTEST) $(UPGRADE)

fuzz: .venvs/fuzz/.ready ## fuzz the compiled reader under AddressSanitizer; needs clang
	rm -rf build/fuzz
	ANSWERKEY_BUILD=required CC=clang LDSHARED="clang -shared" CFLAGS=-fsanitize=address,fuzzer-no-link \
		.venvs/fuzz/bin/$(INSTALL) --no-deps --no-build-isolation --target build/fuzz .
	PYTHONPATH=build/fuzz .venvs/fuzz/bin/python -m tests.fuzz_reader $(FUZZ_SECONDS)

scan: .venvs/checkov/.ready ## checkov on the template
	AWS_EC2_METADATA_DISABLED=true CKV_PARSE_ERROR_FAIL=true \
		.venvs/checkov/bin/python .venvs/checkov/bin/checkov --config-file .checkov.yaml

soak: build/compiled/.ready $(STACK) ## 2,000 uploads and a large one, on a local stack
	$(COMPILED) $(BIN)/python -m benchmarks.soak

capacity: build/compiled/.ready $(STACK) ## the largest inputs, under a function's memory and clock
	$(COMPILED) $(BIN)/python -m benchmarks.capacity

nginx: build/compiled/.ready ## check replay's settings against a real nginx on loopback; needs nginx
	$(COMPILED) $(BIN)/python -m benchmarks.nginx

mutate: build/compiled/.ready ## run the test plans on mutants of the right solutions
	$(COMPILED) $(BIN)/python -m scripts.mutate

timeouts: build/compiled/.ready ## every shipped solution under the judge's own time limit
	$(COMPILED) $(BIN)/python -m benchmarks.timeouts

bench: build/bench/.ready .venvs/dev/.ready .venvs/sam/.ready .venvs/judges/.ready ## the benchmarks; PEERS="PROBLEM=EXECUTABLE ..."
	$(BIN)/python -m scripts.offline .venvs/sam/bin/sam build >/dev/null
	$(ON_LAYER) -m benchmarks.solvers $(PEERS)
	build/bench/bin/python -m benchmarks.overheads
	build/bench/bin/python -m benchmarks.replay
	build/bench/bin/python -m benchmarks.hunts
	build/bench/bin/python -m benchmarks.grade

outside: build/bench/.ready .venvs/judges/.ready ## hold gradebook to the labels of PACKAGES="PATH ...", and to verifyproblem
	build/bench/bin/python -m benchmarks.packages $(PACKAGES)

clean: ## remove everything that the other targets made
	rm -rf .venvs .aws-sam build dist *.egg-info proofs/.lake

.venvs/%/.ready: requirements/%.txt | python
	@echo "Installing $< into $(@D) (once; this can take a few minutes)"
	@"$(PYTHON)" -m venv --clear $(@D)
	@$(@D)/bin/$(INSTALL) --no-deps -r $<
	@touch $@

# Builds stay out of the source tree, where an old compiled module would hide an edit.
build/compiled/.ready build/checked/.ready: .venvs/dev/.ready ALWAYS
	@$(BIN)/python -m scripts.build $(notdir $(@D))
	@$(BIN)/python -m compileall -q -x /solutions/ $(@D) # as pip would; the tests start it often

# This installs the command as a user would, without the test tools, which would slow its start.
build/bench/.ready: ALWAYS
	"$(PYTHON)" -m venv $(@D)
	ANSWERKEY_BUILD=required $(@D)/bin/$(INSTALL) \
		-c requirements/dev.txt -r shared/requirements.txt -r requirements/bench.txt matplotlib .
