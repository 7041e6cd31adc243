"""What comes with an export's RTL: the FuseSoC core, the constraints, and the test bench with its known answers."""

import re
import struct
from collections.abc import Sequence
from dataclasses import replace

from gibbon import reference, sources
from gibbon.config import Config
from gibbon.exporting.design import BUSES, FILE_LIST, STREAMS, TOP_FILE
from gibbon.measure.floor import floor_cycles, wots_chains
from gibbon.measure.runs import has_sample_signatures
from gibbon.parameters import ParameterSet, parameter_set

_MESSAGE = b"Gibbon"  # As in gibbon_tb.sv.
_WIPE_CYCLES = 10_000


def kit_files(
    config: Config, design: dict[str, bytes], bus: str, streams: str, sets: Sequence[ParameterSet] | None = None
) -> dict[str, bytes]:
    """For the files of `exported_files`. By default the test bench has one set for each way that the build hashes."""
    own = {name.removeprefix("integration/"): data for name, data in sources.read_folder("integration").items()}
    files = {name: data for name, data in own.items() if not name.endswith(".svh")}
    listed = b"\n      - ".join(design[FILE_LIST].split())
    inputs = re.findall(rb"^    input +logic\b.*?(\w+_n?i)\b", design[TOP_FILE], re.MULTILINE)
    answers = _answers(config, _usual_sets(config) if sets is None else sets)
    return files | {
        "gibbon.core": own["gibbon.core"].replace(b"SOURCES", listed),
        "gibbon.sdc": own["gibbon.sdc"].replace(b"INPUTS", b" ".join(name for name in inputs if name != b"clk_i")),
        "tb/gibbon_tb_bus.svh": own[f"tb/{BUSES[bus]}.svh"],
        "tb/gibbon_tb_streams.svh": own[f"tb/{STREAMS[streams]}.svh"],
        "tb/gibbon_tb_registers.svh": _constants(design["lib/src/gibbon_regs.h"].decode(), len(answers)).encode(),
        "tb/known_answers.hex": b"".join(b"%08x\n" % word for word in answers),
    }


def _usual_sets(config: Config) -> list[ParameterSet]:
    if config.only_set:
        return [config.only_set] if has_sample_signatures(config.only_set) else []
    sponge = replace(parameter_set("SHAKE-128f"), xof=config.xof)
    return list(filter(config.supports, (sponge, parameter_set("SHA2-128f"), parameter_set("SHA2-192f"))))


def _answers(config: Config, sets: Sequence[ParameterSet]) -> list[int]:
    """Signing is silent for longest while it builds a tree, as key generation does, or a FORS tree."""
    silence = max((4 * floor_cycles(config, params, "keygen") + (1000 << params.a) for params in sets), default=0)
    words = [min(_WIPE_CYCLES + int(silence), 2**31 - 1), len(sets)]
    for params in sets:
        signer = reference.Signer(params, bytes(range(3 * params.n)))
        signature = signer.sign(_MESSAGE, signer.key.public_key.data[: params.n])
        signs = config.signing and config.supports(params, signs=True)
        words += [params.register, signs, wots_chains(params), len(signature) // 4]
        words += [word for (word,) in struct.iter_unpack("<I", signer.key.data + signature)]
    return words


def _constants(header: str, answers_words: int) -> str:
    defines = re.findall(r"^#define (\w+) (\w+?)u?$", header, re.MULTILINE)
    lines = [f"localparam logic [31:0] {name} = 32'h{int(value, 0):x};" for name, value in defines]
    return "\n".join(
        [
            "// The register map, from rtl/bus/gibbon.rdl, and the size of known_answers.hex.",
            "// verilator lint_off UNUSEDPARAM",
            *lines,
            "// verilator lint_on UNUSEDPARAM",
            f"localparam int AnswersWords = {answers_words};\n",
        ]
    )
