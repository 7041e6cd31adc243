"""The masking's two properties, on netlists: no logic sees all three shares, and the sharing stays uniform."""

import re
from collections import Counter

import numpy as np
import pytest
from gate_level import Netlist, variant

from gibbon import Config
from gibbon.measure.synth import Design

MASKED = Design.of(Config.preset("masked"))
ALL_SHARES = 0b111


def meetings(netlist, gates_closed=True):
    """The flip-flops, RAMs and outputs whose input cone holds something of every share."""
    sources = {bit: name for bit, (name, _) in netlist.flip_flops.items()}
    sources |= {bit: name for name, pins in netlist.rams.items() for bit in pins["read_data_o"]}
    labels = {bit: 1 << int(s[1]) for bit, name in sources.items() if (s := re.search(r"gen_share\[(\d)\]", name))}
    counts = Counter(labels.values())
    assert sorted(counts) == [1, 2, 4]
    assert min(counts.values()) >= 1600

    enables = netlist.bits_named("reveal_q") | netlist.bits_named("reveal_shares_q")
    assert len(enables) == 25 + 3
    assert enables <= netlist.flip_flops.keys(), "an enable that comes out of logic could glitch"

    sinks = list(netlist.flip_flops.values()) + [("an output", bit) for bit in netlist.outputs]
    sinks += [
        (name, bit) for name, pins in netlist.rams.items() for pin in pins if pin.endswith("_i") for bit in pins[pin]
    ]
    cone = netlist.cones(labels, enables if gates_closed else ())
    return {name for name, bit in sinks if cone(bit) == ALL_SHARES}


def test_shares_meet_only_behind_the_gate_in_the_synthesised_preset():
    """MASK.NONCOMPLETE, MASK.APART and MASK.GATE. The key's RAMs count as shares too."""
    netlist = Netlist(MASKED)
    assert sum("u_key_shares" in name for name in netlist.rams) == 3
    assert meetings(netlist) == set()
    assert meetings(netlist, gates_closed=False) == {name for name in netlist.rams if "u_scratch" in name}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        # Both of these still compute the right hashes.
        ("masked_state", "(gen_share[Next].state)", "(gen_share[(s+2)%Shares].state)"),
        pytest.param(
            "masked_state",
            "= gen_share[0].revealed ^ gen_share[1].revealed ^ gen_share[2].revealed;",
            "= (gen_share[0].revealed ^ gen_share[1].revealed ^ gen_share[2].revealed) | 256'({"
            "gen_share[0].state[0] ^ gen_share[1].state[0] ^ gen_share[2].state[0]} & {64{control_i.keep && "
            "control_i.permute}});",
            marks=pytest.mark.slow,
        ),
    ],
    ids=["a register sees the third share", "the gate is behind the XOR"],
)
def test_the_netlist_check_finds_a_broken_variant(file, old, new):
    broken = variant(MASKED, "gibbon_masked_lane", [(f"rtl/masking/gibbon_{file}.sv", old, new)])
    assert meetings(Netlist(broken, mapped=False))


# Chi's three shares on a few rows, wired as gibbon_keccak_share does. Share 0 has no guards.
NARROW_CHI = """
module narrow_chi (
    input  logic [2:0][4:0][WIDTH-1:0] shares_i,
    input  logic [2:1][4:3]            guards_i,
    output logic [2:0][4:0][WIDTH-1:0] shares_o,
    output logic [2:1][4:3]            guards_o
);
  logic [2:0][4:3] guards;
  assign guards = {guards_i, 2'b0};
  for (genvar s = 0; s < 3; s++) begin : gen_share
    logic [WIDTH-1:0] own[5], next[5], out[5];
    for (genvar x = 0; x < 5; x++) assign {own[x], next[x]} = {shares_i[s][x], shares_i[(s+1)%3][x]};
    for (genvar x = 0; x < 5; x++) assign shares_o[s][x] = out[x];
    if (s > 0) assign guards_o[s] = {own[4][WIDTH-1], own[3][WIDTH-1]};
    gibbon_masked_chi #(s, WIDTH) u_chi (own, next, guards[s], guards[(s+1)%3], out);
  end
endmodule
"""


def narrow_chi(rows, replace=()):
    return Netlist(variant(MASKED, "narrow_chi", replace, NARROW_CHI.replace("WIDTH", str(rows))), mapped=False)


def is_uniform(netlist, rows, value):
    """Whether every sharing of `value`, with all guards, gives another sharing of its chi, with other guards."""
    bits = 5 * rows
    cases = np.arange(1 << 2 * bits + 4, dtype=np.uint32)
    free = [np.packbits((cases >> i).astype(np.uint8) & 1).view(np.int8) for i in range(2 * bits + 4)]
    first = [free[i] ^ free[bits + i] ^ -(value >> i & 1) for i in range(bits)]
    given = dict(zip(netlist.ports["shares_i"] + netlist.ports["guards_i"], first + free, strict=True))
    out = netlist.evaluate(given, netlist.ports["shares_o"] + netlist.ports["guards_o"])

    for i in range(bits):
        here, second, third = (value >> (i + rows * ahead) % bits & 1 for ahead in range(3))
        assert (out[i] ^ out[bits + i] ^ out[2 * bits + i] == -(here ^ (~second & third))).all()
    reached = np.zeros(len(cases), bool)
    reached[sum(np.unpackbits(bit.view(np.uint8)).astype(np.uint32) << i for i, bit in enumerate(out[bits:]))] = True
    return reached.all()


def test_one_row_with_its_guards_is_uniform_for_every_value():
    """MASK.UNIFORM. Each row passes guards on as it got them, so this holds for any number of rows."""
    netlist = narrow_chi(1)
    assert all(is_uniform(netlist, 1, value) for value in range(32))


def test_two_rows_in_a_chain_are_uniform():
    assert is_uniform(narrow_chi(2), 2, 0b1001101110)


def test_without_guards_the_sharing_is_right_but_not_uniform():
    netlist = narrow_chi(1, [("rtl/masking/gibbon_masked_chi.sv", "(x < 3)", "(x < 4)")])
    assert not all(is_uniform(netlist, 1, value) for value in range(32))


def test_the_generator_is_trivium():
    """MASK.GENERATOR: eSTREAM's keystream for a key and an IV of zeros."""
    netlist = Netlist(variant(MASKED, "gibbon_trivium"), mapped=False)
    state = dict.fromkeys(netlist.flip_flops, 0)

    def clock(seed=None):
        inputs = {"clear_i": 0, "seed_valid_i": seed is not None, "seed_i": seed or 0, "used_i": 1}
        given = state | {
            bit: value >> i & 1 for name, value in inputs.items() for i, bit in enumerate(netlist.ports[name])
        }
        state.update(zip(state, netlist.evaluate(given, [d for _, d in netlist.flip_flops.values()]), strict=True))
        return sum((bit & 1) << i for i, bit in enumerate(netlist.evaluate(given, netlist.ports["mask_o"])))

    for word in [0b111, *[0] * 8]:  # Bits 286 to 288 of the standard's state.
        clock(word)
    stream = b"".join(clock().to_bytes(8, "little") for _ in range(4 * 288 // 64 + 4))
    assert stream[-32:].hex() == "fbe0bf265859051b517a2e4e239fc97f563203161907cf2de7a8790fa1b2e9cd"
