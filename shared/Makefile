# `sam build` runs this from the project's root, which the template names as its WorkingDirectory.
PYTHON ?= python3

.PHONY: build-SharedLayer
build-SharedLayer:
	"$(PYTHON)" shared/build_layer.py "$(ARTIFACTS_DIR)"
