# The real toolchains, each in a Python environment of its own. The runner looks in the same folder.
BENCHGRID_TOOLCHAINS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/benchgrid/toolchains
override BENCHGRID_TOOLCHAINS := $(abspath $(BENCHGRID_TOOLCHAINS))
export BENCHGRID_TOOLCHAINS
export ORT_DISABLE_TELEMETRY := 1

TOOLCHAINS := onnxruntime openvino iree-3 litert executorch-xnnpack

# Wheels only, since a build would fetch tools that nothing pins.
INSTALL := install --only-binary=:all: --constraint=toolchains-constraints.txt
# The arguments of pip, call by call. onnx and mediapipe are there for the models that they hold.
PIP_onnxruntime := "$(INSTALL) onnxruntime==1.32.0 onnx==1.24.0"
PIP_openvino := "$(INSTALL) openvino==2026.5.1 onnx==1.24.0" "uninstall --yes openvino-telemetry"
PIP_iree-3 := "$(INSTALL) iree-base-compiler==3.14.0 iree-base-runtime==3.14.0 onnx==1.24.0"
PIP_litert := "$(INSTALL) ai-edge-litert==2.4.1" "$(INSTALL) --no-deps mediapipe==0.10.14"
# ExecuTorch's own requirements would bring a CUDA build of PyTorch.
PIP_executorch-xnnpack := "$(INSTALL) torch==2.13.0" "$(INSTALL) --no-deps executorch==1.4.1" \
	"$(INSTALL) --no-warn-conflicts torch==2.13.0 torchao==0.18.0 \
	numpy flatbuffers packaging pandas pyyaml ruamel.yaml tabulate"
# What an environment is made from.
PINS = { echo '$(PIP_$*)'; cat toolchains-constraints.txt; }

.PHONY: demo test-toolchains $(TOOLCHAINS:%=toolchain-%)

demo: $(VENV)/.runtime toolchain-onnxruntime toolchain-openvino
	$(BIN)/python manage.py init
	$(BIN)/python manage.py probe --save this-host
	rm -f demo-results.jsonl
	$(BIN)/python manage.py run_matrix --suite quickstart --device this-host --output demo-results.jsonl
	$(BIN)/python manage.py import_results demo-results.jsonl --commit "demo-$$(date +%Y%m%d-%H%M%S)"
	@echo "The results are in the admin, which 'make run' serves."

test-toolchains: $(VENV)/.dev $(TOOLCHAINS:%=toolchain-%)
	BENCHGRID_EXECUTORCH_PYTHON="$(BENCHGRID_TOOLCHAINS)/executorch-xnnpack/bin/python" \
		$(BIN)/python -m pytest -m toolchains $(ARGS)

# `.pins` marks an environment as made here, and is filled once the installation is complete.
$(TOOLCHAINS:%=toolchain-%): toolchain-%:
	@set -e; folder="$(BENCHGRID_TOOLCHAINS)/$*"; \
	if [ -e "$$folder" ] && [ ! -e "$$folder/.pins" ]; then \
		echo "Using your own $$folder as it is."; \
	elif ! $(PINS) | cmp -s - "$$folder/.pins"; then \
		echo "Installing $* into $$folder"; \
		rm -rf "$$folder"; mkdir -p "$$folder"; touch "$$folder/.pins"; \
		$(PYTHON) -m venv "$$folder"; \
		for arguments in $(PIP_$*); do \
			"$$folder/bin/pip" --quiet --disable-pip-version-check $$arguments; \
		done; \
		$(PINS) > "$$folder/.pins"; \
	fi
