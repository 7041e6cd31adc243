"""Write the register RTL, the C header and the register page from rtl/bus/gibbon.rdl."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from peakrdl_regblock.cpuif.passthrough import PassthroughCpuif
from peakrdl_regblock.exporter import RegblockExporter
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode

CHECKOUT = Path(__file__).resolve().parent.parent
NOTICE = "Generated from rtl/bus/gibbon.rdl by `make registers`. Do not edit."


def codes(field: FieldNode) -> Iterator[tuple[str, str, int, str]]:
    """The enumeration, name, value and description of each of a field's codes."""
    if encoding := field.get_property("encode"):
        for name, member in encoding.members.items():
            yield encoding.type_name, name, member.value, member.rdl_desc or ""


def c_header(registers: AddrmapNode) -> Iterator[str]:
    # PeakRDL's own C exporter leaves out the codes, and includes <assert.h>, which is not freestanding.
    yield f"/* {NOTICE} */\n#ifndef GIBBON_REGS_H\n#define GIBBON_REGS_H"
    for register in registers.registers():
        yield f"\n#define REG_{register.inst_name} {register.address_offset:#04x}u"
        for field in register.fields():
            name = f"{register.inst_name}_{field.inst_name.upper()}"
            yield f"#define {name}_SHIFT {field.low}"
            yield f"#define {name}_MASK {(1 << field.width) - 1 << field.low:#x}u"
            if not field.is_hw_writable and not field.is_sw_writable:
                yield f"#define {name}_VALUE {field.get_property('reset'):#x}u"
            for enumeration, code, value, _ in codes(field):
                yield f"#define {enumeration.upper()}_{code} {value:#x}u"
    yield "\n#endif"


def codes_package(registers: AddrmapNode) -> Iterator[str]:
    # The engine uses the codes too, and knows nothing else of the registers.
    yield f"// {NOTICE}\npackage gibbon_codes_pkg;"
    for register in registers.registers():
        for field in register.fields():
            if members := list(codes(field)):
                width = max(value for _, _, value, _ in members).bit_length()
                yield f"  typedef enum logic [{width - 1}:0] {{"
                yield ",\n".join(
                    f"    {f'{enumeration}_{code}'.title().replace('_', '')} = {width}'h{value:x}"
                    for enumeration, code, value, _ in members
                )
                yield f"  }} {members[0][0]}_e;"
    yield "endpackage"


def page(registers: AddrmapNode) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# Registers\n"
    yield "All registers are 32 bits wide. Writable fields reset to 0, and write-only ones read as 0."
    for register in registers.registers():
        yield f"\n## {register.address_offset:#04x} {register.inst_name}\n\n{register.get_property('desc')}\n"
        yield "| Bits | Field | Access | Meaning |\n|---|---|---|---|"
        for field in register.fields():
            bits = f"{field.high}:{field.low}" if field.width > 1 else field.low
            access = field.get_property("sw").name
            yield f"| {bits} | {field.inst_name} | {access} | {field.get_property('desc') or ''} |"
        for field in register.fields():
            if field.get_property("encode"):
                yield f"\n| {field.inst_name} | Name | Meaning |\n|---|---|---|"
                yield from (f"| {value:#x} | {code} | {meaning} |" for _, code, value, meaning in codes(field))


def generate(root: Path) -> None:
    compiler = RDLCompiler()
    for extension in ALL_UDPS:
        compiler.register_udp(extension)
    compiler.compile_file(str(CHECKOUT / "rtl/bus/gibbon.rdl"))
    registers = compiler.elaborate().top
    RegblockExporter().export(
        registers,
        str(root / "rtl/bus"),
        cpuif_cls=PassthroughCpuif,
        address_width=12,
        default_reset_activelow=True,
        default_reset_async=True,
        err_if_bad_addr=True,
    )
    writers = {"rtl/gibbon_codes_pkg.sv": codes_package, "lib/src/gibbon_regs.h": c_header, "docs/registers.md": page}
    for path, writer in writers.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text("\n".join(writer(registers)) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=CHECKOUT, help="the tree to write to")
    generate(parser.parse_args().root)
