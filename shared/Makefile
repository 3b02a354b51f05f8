# `sam build` runs this on a copy of the folder, and does not pass on the template's runtime or
# architecture. A test checks that these two values match the template.
RUNTIME = 3.13
LAYER_ARCHITECTURE ?= x86_64

PYTHON ?= python3

.PHONY: build-SharedLayer
build-SharedLayer:
	$(PYTHON) build_layer.py $(RUNTIME) $(LAYER_ARCHITECTURE) "$(ARTIFACTS_DIR)"
