# Needs Python 3.11 or later. The first run makes .venv here and puts the pinned tools in the user's cache.
PYTHON ?= python3

BIN := .venv/bin
TOOL := $(BIN)/python -m gibbon.toolchain
PYTEST := $(BIN)/python -m pytest --numprocesses auto --dist worksteal
C_FILES = $(filter-out lib/src/gibbon_regs.h,$(shell find lib sim firmware study tests tools -name '*.[ch]' -o -name '*.cpp'))
PRESETS := $(basename $(notdir $(wildcard src/gibbon/presets/*.toml)))
C_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Werror

.PHONY: demo test test-long lint lint-python lint-c lint-rtl lint-soc lint-study lint-proofs format registers performance clean

demo: .venv/installed
	$(BIN)/gibbon demo

test: .venv/installed-dev
	$(MAKE) --jobs 2 --output-sync lint
	$(PYTEST)

test-long: .venv/installed-dev
	$(PYTEST) -m slow

lint: lint-python lint-c lint-rtl lint-soc lint-study lint-proofs

lint-python: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# The library is compiled, not just parsed, because some warnings come from the optimiser.
lint-c: .venv/installed-dev
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	mkdir -p build
	$(TOOL) gcc -std=c11 -ffreestanding -O2 $(C_WARNINGS) -Ilib/include -nostdlib -r -o build/libgibbon.o lib/src/*.c
	$(TOOL) g++ -std=c++11 $(C_WARNINGS) -fsyntax-only -x c++ lib/include/gibbon.h

lint-rtl: $(PRESETS:%=lint-preset-%)

# Yosys reads the export too, because it refuses some code that Verilator takes.
lint-preset-%: .venv/installed
	$(BIN)/gibbon export --preset $* --out build/export/$* --force
	$(TOOL) verilator --lint-only -Wall --quiet --top-module gibbon_top build/export/$*/rtl/lint.vlt \
	  -F build/export/$*/files.f
	$(TOOL) yosys -Q -T -p 'read_slang -DSYNTHESIS --top gibbon_top -F build/export/$*/files.f' > build/yosys-$*.log \
	  || { cat build/yosys-$*.log; exit 1; }

SOC_LISTS := -F build/soc/files.f -F build/soc/ibex/files.f -F build/soc/soc/files.f
SOC_LINT := $(TOOL) verilator --lint-only -Wall --quiet build/soc/rtl/lint.vlt build/soc/soc/lint.vlt $(SOC_LISTS)
FIRMWARE_LINT := $(TOOL) clang @firmware/compile_flags.txt $(C_WARNINGS) -fsyntax-only -Ibuild/soc -Ilib/include \
  -Ilib/src -Ifirmware/runtime -Ifirmware/service -Ifirmware/link -Isim/leakage

lint-soc: .venv/installed
	$(BIN)/python -m gibbon.soc build/soc
	$(SOC_LINT) --top-module soc_board sim/soc/soc_board.sv
	$(SOC_LINT) --top-module soc_ulx3s soc/boards/soc_ulx3s.sv
	$(SOC_LINT) --top-module soc_cw305 soc/boards/soc_cw305.sv
	$(SOC_LINT) --top-module soc_top "-GHasGibbon=1'b0"
	$(TOOL) yosys -Q -T -p 'read_slang --top soc_top $(SOC_LISTS)' > build/yosys.log || { cat build/yosys.log; exit 1; }
	$(FIRMWARE_LINT) $(shell find firmware lib/src sim/leakage -name '*.c')
	$(TOOL) gcc -std=c11 $(C_WARNINGS) -Ilib/include -fsyntax-only sim/host/*.c

# One primitive of each permutation, which also lints those lanes of the engine.
lint-study: lint-soc
	for primitive in turboshake256 ascon-xofa; do \
	  $(BIN)/python -m gibbon.study $$primitive build/study && \
	  $(TOOL) verilator --lint-only -Wall --quiet --top-module soc_top build/study/rtl/lint.vlt \
	    build/study/soc/lint.vlt -F build/study/files.f -F build/study/soc/files.f || exit 1; \
	done
	$(FIRMWARE_LINT) -DGIBBON_XOF=GIBBON_ASCON_XOFA -DBACK_END=UNIT -DWINDOW=0x60000000u study/firmware/*.c lib/src/*.c

lint-proofs: .venv/installed
	for proof in $(basename $(notdir $(wildcard tests/formal/*_proof.sv))); do \
	  $(TOOL) verilator --lint-only -Wall --quiet --top-module $$proof rtl/lint.vlt -F rtl/files.f \
	    tests/formal/lint.vlt tests/formal/proof_start.sv tests/formal/$$proof.sv || exit 1; \
	done

format: .venv/installed-dev
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(C_FILES)

registers: .venv/installed-dev
	$(BIN)/python tools/generate_registers.py

# Takes hours from nothing. PERFORMANCE="--only bench,area" narrows it.
performance: .venv/installed-dev
	PYTHONPATH=tools $(BIN)/python -m performance $(PERFORMANCE)

clean:
	rm -rf .venv build dist

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
