PYTHON ?= python3
GOLLY ?= /usr/share/golly
LIFEWIKI ?= ../shared/corpus/lifewiki

BIN := .venv/bin
READY := .venv/ready
INSTALLED := .venv/installed
SCENES := $(sort $(wildcard gallery/*.yaml gallery/*/*.yaml))
STAMPS := $(SCENES:%.yaml=build/%.done)
FILMS := $(filter-out %header.yaml,$(shell grep -l '^output: .*mp4' $(SCENES)))
PREVIEWS := $(FILMS:.yaml=.preview.webp)

.PHONY: gallery header test snapshots lint docs benchmark conformance clean FORCE
.DELETE_ON_ERROR:

gallery: $(STAMPS) $(PREVIEWS) gallery/README.md

header: $(INSTALLED)
	$(BIN)/liferender render gallery/gosper-header.yaml

# A first picture need not wait for the tools that tests use.
$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(READY): $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

# A stamp stands for all of a scene's outputs. It takes over their prerequisites from --deps,
# and is also out of date when one of the files that were written is gone.
if_missing = $(if $(filter-out $(wildcard $1),$1),FORCE)
build/%.done: %.yaml | $(READY)
	@mkdir -p $(@D) && rm -f $@
	$(BIN)/liferender render $< --deps $@.d > $@.files
	@{ sed '1s|^[^:]*:|$@:|' $@.d; echo '$@: $$(call if_missing,'$$(cat $@.files)')'; } > $@.mk
	@touch $@
-include $(wildcard $(STAMPS:=.mk))

$(PREVIEWS): %.preview.webp: build/%.done gallery/previews.py
	$(BIN)/python gallery/previews.py $*.mp4 $@

gallery/README.md: gallery/index.py $(SCENES) | $(READY)
	$(BIN)/python gallery/index.py > $@

test: $(READY)
	$(BIN)/pytest -q -n auto

snapshots: $(READY)
	$(BIN)/liferender render tests/snapshots/*.yaml -o 'tests/snapshots/{scene}.png'

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(READY)
	$(BIN)/python docs/build.py

benchmark: $(READY)
	GOLLY=$(GOLLY) LIFEWIKI=$(LIFEWIKI) $(BIN)/python benchmarks/run.py $(ONLY)

conformance: $(READY)
	$(BIN)/python conformance/run.py $(GOLLY) $(LIFEWIKI)

clean:
	rm -rf build .venv
