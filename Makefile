# Every target sets up what it needs: the virtual environment, the dependencies, Octave and
# bubblewrap.
# Paths are relative, so the checkout may be anywhere. To choose a Python: make PYTHON=python3.12

PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
RUNTIME := .venv/.runtime-installed
DEVELOPMENT := .venv/.development-installed
OCTAVE := .venv/.octave-found
FIND_OCTAVE := $(BIN)/python -c 'from mparity.octave.locate import find_octave; print(find_octave().executable)' > $(OCTAVE)
PEERS := .venv/peers
DEBIAN := .venv/debian

.PHONY: verify test test-toolboxes grade-demo bench bench-scale calibrate mutations crossover lint figures clean octave bubblewrap

verify: octave
	@$(BIN)/mparity verify

# By file, so that what a file sets up in Octave is set up once.
test: $(DEVELOPMENT) bubblewrap
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --dist loadfile -m 'not toolbox'

# With Debian's Octave and its packages, unpacked where they change no other run.
test-toolboxes: $(DEVELOPMENT)
	.ci/debian-octave $(DEBIAN)
	OCTAVE_EXECUTABLE=$(DEBIAN)/bin/octave-cli OPENBLAS_NUM_THREADS=1 \
		$(BIN)/python -m pytest -n auto --dist loadgroup -m toolbox

grade-demo: bubblewrap
	@mkdir -p graded
	test -e graded/adjustments.csv || cp examples/adjustments.csv graded/
	$(BIN)/mparity grade examples/class --course . --out graded

bench: bubblewrap $(PEERS)/bin/otter
	$(BIN)/python -m benchmarks.speed

calibrate: octave
	$(BIN)/python -m benchmarks.calibration

mutations: octave
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.mutations

crossover: $(RUNTIME)
	$(BIN)/python -m benchmarks.crossover

bench-scale: bubblewrap
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.large_inputs
	$(BIN)/python -m benchmarks.kills
	$(BIN)/python -m benchmarks.busy

lint: $(DEVELOPMENT)
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports

figures: $(RUNTIME)
	$(BIN)/python ports/figures.py docs/figures

# Octave stays: it is in the user's cache folder, which other checkouts share.
clean:
	rm -rf .venv build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
	find mparity ports tests -name __pycache__ -prune -exec rm -rf {} +

# Octave can go at any time, so the stamp holds its path, which is tested on every run.
octave: $(RUNTIME)
	@test -x "$$(cat $(OCTAVE) 2>/dev/null)" || $(FIND_OCTAVE) 2>/dev/null \
		|| { $(BIN)/mparity setup && $(FIND_OCTAVE); }

bubblewrap: octave
	@$(BIN)/python -c 'from mparity.python.sandbox.bubblewrap import find_bubblewrap; assert find_bubblewrap()' 2>/dev/null \
		|| $(BIN)/mparity setup

# The stamp holds the checkout's path: a move, like the loss of its Python, breaks an environment.
ifneq ($(shell test -x $(BIN)/python && test -x $(BIN)/mparity && cat $(RUNTIME) 2>/dev/null),$(shell pwd -P))
.PHONY: $(RUNTIME)
endif

$(RUNTIME): pyproject.toml constraints.txt
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || { $(CREATE_ENVIRONMENT); }
	@echo "Installing the Python dependencies into .venv"
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q mparity
	@pwd -P > $@

$(DEVELOPMENT): $(RUNTIME)
	@echo "Installing the development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@

# In an environment of their own, so that they do not change what students may import.
$(PEERS)/bin/otter: benchmarks/peers.txt | $(RUNTIME)
	$(BIN)/python -m venv --without-pip $(PEERS)
	$(BIN)/python -m pip --python $(PEERS)/bin/python install --quiet -r benchmarks/peers.txt
	@touch $@

# Debian and Ubuntu ship Python without ensurepip. The system's pip can then fill the environment.
define CREATE_ENVIRONMENT
for python in $(PYTHON) ""; do \
	"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break; \
done; \
if [ -z "$$python" ]; then \
	echo "mparity needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python" >&2; \
	exit 1; \
fi; \
rm -f $(BIN)/python*; \
"$$python" -m venv --without-pip .venv || exit 1; \
$(BIN)/python -m ensurepip >/dev/null 2>&1 \
	|| "$$python" -m pip --python $(BIN)/python install --quiet pip \
	|| { echo "$$python has neither ensurepip nor a working pip. On Debian or Ubuntu, install python3-venv." >&2; exit 1; }
endef
