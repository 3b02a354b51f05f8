# `sam build` runs this on a copy of the folder, and does not say what the template asks for.
# A test holds these two to the template.
RUNTIME = 3.13
LAYER_ARCHITECTURE ?= x86_64

PYTHON ?= python3

.PHONY: build-SharedLayer
build-SharedLayer:
	$(PYTHON) build_layer.py $(RUNTIME) $(LAYER_ARCHITECTURE) "$(ARTIFACTS_DIR)"
