"""A generic standard-cell library whose unit of area is one two-input NAND.

Areas are those usual for a 45 nm library. Delays follow a linear model:
intrinsic delay plus drive resistance times load. No foundry data is needed.
"""

# name: (area in GE, function, input load in fF, intrinsic delay in ps, ps per fF)
GATES = {
    "INV_X1": (0.67, "!A", 1.7, 5, 2.2),
    "INV_X2": (1.00, "!A", 3.3, 5, 1.1),
    "INV_X4": (1.67, "!A", 6.3, 5, 0.55),
    "INV_X8": (3.00, "!A", 12.0, 5, 0.28),
    "BUF_X1": (1.00, "A", 1.0, 20, 2.2),
    "BUF_X2": (1.33, "A", 1.8, 18, 1.1),
    "BUF_X4": (2.33, "A", 3.4, 17, 0.55),
    "BUF_X8": (4.33, "A", 6.6, 17, 0.28),
    "NAND2": (1.00, "!(A&B)", 1.6, 9, 2.3),
    "NAND3": (1.33, "!(A&B&C)", 1.6, 13, 2.6),
    "NAND4": (1.67, "!(A&B&C&D)", 1.6, 18, 3.0),
    "NOR2": (1.00, "!(A|B)", 1.7, 12, 3.6),
    "NOR3": (1.33, "!(A|B|C)", 1.7, 22, 5.2),
    "NOR4": (1.67, "!(A|B|C|D)", 1.7, 34, 6.8),
    "AND2": (1.33, "A&B", 1.0, 27, 2.2),
    "AND3": (1.67, "A&B&C", 1.0, 35, 2.2),
    "OR2": (1.33, "A|B", 1.0, 38, 2.2),
    "OR3": (1.67, "A|B|C", 1.0, 58, 2.2),
    "XOR2": (2.00, "A^B", 2.3, 36, 4.0),
    "XNOR2": (2.00, "!(A^B)", 2.3, 30, 3.6),
    "AOI21": (1.33, "!((A&B)|C)", 1.6, 18, 4.0),
    "AOI22": (1.67, "!((A&B)|(C&D))", 1.6, 24, 4.0),
    "AOI221": (2.00, "!((A&B)|(C&D)|E)", 1.6, 40, 5.6),
    "OAI21": (1.33, "!((A|B)&C)", 1.6, 16, 3.6),
    "OAI22": (1.67, "!((A|B)&(C|D))", 1.6, 22, 3.8),
    "OAI211": (1.67, "!((A|B)&C&D)", 1.6, 20, 3.8),
    "OAI221": (2.00, "!((A|B)&(C|D)&E)", 1.6, 27, 4.0),
    "MUX2": (2.33, "(A&!C)|(B&C)", 1.2, 50, 2.3),
}

# name: (area in GE, what the active-low pin RN does)
FLIP_FLOPS = {"DFF": (5.67, None), "DFFR": (6.67, "clear"), "DFFS": (6.67, "preset")}

MAX_LOAD_FF = 200


def _table(kind: str, intrinsic_ps: float, ps_per_ff: float) -> str:
    row = f'"{intrinsic_ps / 1000:.4f}, {(intrinsic_ps + ps_per_ff * MAX_LOAD_FF) / 1000:.4f}"'
    return f"{kind}(linear) {{ values({row}, {row}); }}"


def _gate(name: str, area: float, function: str, load: float, delay: float, drive: float) -> str:
    pins = sorted(set(filter(str.isalpha, function)))
    tables = " ".join(
        [_table(kind, delay, drive) for kind in ("cell_rise", "cell_fall")]
        + [_table(kind, 5, drive) for kind in ("rise_transition", "fall_transition")]
    )
    inputs = "".join(f"    pin({p}) {{ direction: input; capacitance: {load}; }}\n" for p in pins)
    arcs = "".join(f'      timing() {{ related_pin: "{p}"; {tables} }}\n' for p in pins)
    return (
        f"  cell({name}) {{\n    area: {area};\n{inputs}"
        f'    pin(Y) {{\n      direction: output; function: "{function}";\n{arcs}    }}\n  }}\n'
    )


def _flip_flop(name: str, area: float, reset: str | None) -> str:
    action = f' {reset}: "!RN";' if reset else ""
    reset_pin = "    pin(RN) { direction: input; capacitance: 1.6; }\n" if reset else ""
    return (
        f"  cell({name}) {{\n    area: {area};\n"
        f'    ff(IQ, IQN) {{ clocked_on: "CK"; next_state: "D";{action} }}\n'
        "    pin(CK) { direction: input; clock: true; capacitance: 1.0; }\n"
        f"    pin(D) {{ direction: input; capacitance: 1.1; }}\n{reset_pin}"
        '    pin(Q) { direction: output; function: "IQ"; }\n  }\n'
    )


def generic_liberty() -> str:
    cells = [_gate(n, *g) for n, g in GATES.items()] + [_flip_flop(n, *f) for n, f in FLIP_FLOPS.items()]
    return (
        "library(gate_equivalents) {\n"
        '  delay_model: table_lookup; time_unit: "1ns"; capacitive_load_unit(1, ff);\n'
        "  lu_table_template(linear) {\n"
        "    variable_1: input_net_transition; variable_2: total_output_net_capacitance;\n"
        f'    index_1("0, 1"); index_2("0, {MAX_LOAD_FF}");\n  }}\n' + "".join(cells) + "}\n"
    )
