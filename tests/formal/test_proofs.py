"""Unbounded proofs with SymbiYosys and ABC's PDR. Each must also fail on deliberately broken RTL."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from gibbon import Config
from gibbon.exporting import exported_files
from gibbon.files import write_tree
from gibbon.toolchain import SYNTHESIS

HERE = Path(__file__).parent
CUT = (
    "gibbon_ram",
    "gibbon_keccak_lane",
    "gibbon_sha2_pair",
    "gibbon_packer",
    "gibbon_sha2_padder",
    "gibbon_sources",
    "gibbon_fifo",
)
PARAMS = "rtl/engine/gibbon_params.sv"
SCRATCH = "rtl/engine/gibbon_scratch.sv"

# The harness's module and parameter, then a file, some of its text, and what a careless edit might make of that.
PROOFS = {
    "fifo-1": ("fifo_proof -GDepth=1", "bus/gibbon_fifo.sv", "!clear_i && !load", "!load"),
    "fifo-3": ("fifo_proof -GDepth=3", "bus/gibbon_fifo.sv", "32'(left) == i", "32'(level_o) == i"),
    "fifo-4": ("fifo_proof -GDepth=4", "bus/gibbon_fifo.sv", "clear_i || push_i", "push_i"),
    "apb4": ("apb4_proof", "bus/gibbon_apb4.sv", "psel_i && penable_i", "psel_i"),
    "ahb-lite": ("ahb_lite_proof", "bus/gibbon_ahb_lite.sv", "hsel_i && hready_i", "hsel_i"),
    "axi4-lite": ("axi4_lite_proof", "bus/gibbon_axi4_lite.sv", " && (!rvalid_o || rready_i)", ""),
    "axi4-stream": ("axi4_stream_proof", "bus/gibbon_axi4_stream.sv", "else if (word_ready_o)", "else"),
    "sequencer": (
        'core_proof -GClaim="sequencer"',
        "engine/gibbon_sequencer.sv",
        "only(next) & Built",
        "step_o | only(next)",
    ),
    "units": ('core_proof -GClaim="units"', "engine/gibbon_emitter.sv", "{!clear_i, first_i", "{1'b1, first_i"),
    "secrets": ('core_proof -GClaim="secrets"', "engine/gibbon_emitter.sv", "busy_o && granted_i", "busy_o"),
    "sealed": ('core_proof -GClaim="sealed"', "engine/gibbon_sequencer.sv", "&& !op_o.from_entropy", "&& !op_o.unit"),
    "finishes": (
        'core_proof -GClaim="finishes"',
        "engine/gibbon_sequencer.sv",
        "step_o[Stop] || step_done",
        "step_done",
    ),
    "stream": ("stream_proof", "engine/gibbon_emitter.sv", "valid_o && ready_i", "valid_o"),
}
DEEP = ("sealed", "finishes")  # Their counterexamples take long to find.


def status(folder, harness, files):
    """SymbiYosys's last word. The native Yosys does the work; the package gives only the script that drives it."""
    top, *parameters = harness.split()
    if "finishes" not in harness:
        # The wipe may end in any cycle, or every trace would start with 256 of them.
        files[SCRATCH] = re.sub(rb"assign wiped_o = .*", b"", files[SCRATCH])
    # Any product, which spares the prover two multipliers.
    files[PARAMS] = re.sub(rb"(tree_bits|md_bytes)_q +<= \d+'[^;]*;", b"", files[PARAMS])
    write_tree(folder, files | {path.name: path.read_bytes() for path in HERE.glob("*.sv")})
    cut = CUT if top == "core_proof" else CUT[:1]
    boxes = " ".join(f"--blackboxed-module {module}" for module in cut)
    (folder / "proof.f").write_text(
        " ".join([*(each.replace('"', '\\"') for each in parameters), "proof_start.sv", f"{top}.sv"])
    )
    script = [
        f"read_slang -j 1 --top {top} {boxes} -F ../../files.f -F ../../proof.f",
        "cutpoint " + " ".join(f"t:{module}" for module in cut),
        f"prep -top {top}",
    ]
    sections = ["[options]", "mode prove", "aigsmt none", "timeout 600", "[engines]", "abc pdr", "[script]", *script]
    (folder / "proof.sby").write_text("\n".join(sections) + "\n")
    tools = ("--yosys", "yosys", "--abc", "yosys-abc", "--witness", "yosys-witness")
    command = [Path(sys.executable).with_name("yowasp-sby"), *tools, "-f", "proof.sby"]
    result = subprocess.run(command, cwd=folder, env=SYNTHESIS.environment(), capture_output=True, text=True)
    verdict = re.search(r"DONE \((PASS|FAIL)", result.stdout)
    assert verdict, result.stdout + result.stderr
    return verdict[1]


@pytest.mark.parametrize("name", PROOFS)
def test_the_proof_holds(name, tmp_path):
    assert status(tmp_path, PROOFS[name][0], exported_files(Config.preset())) == "PASS"


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name in DEEP)) for name in PROOFS])
def test_it_fails_on_broken_rtl(name, tmp_path):
    harness, path, old, new = PROOFS[name]
    files = exported_files(Config.preset())
    assert files[f"rtl/{path}"].count(old.encode()) == 1
    files[f"rtl/{path}"] = files[f"rtl/{path}"].replace(old.encode(), new.encode())
    assert status(tmp_path, harness, files) == "FAIL"
