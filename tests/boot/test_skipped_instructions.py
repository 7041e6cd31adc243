"""What one skipped instruction makes of a bad image. `pytest -s` prints the figures."""

import re
import struct
from collections import Counter

import pytest
from elftools.elf.elffile import ELFFile
from hardware import outside
from skips import BAIT_BYTE, LONG_WAIT, Campaign
from test_secure_boot import EXIT_77, HEADER_BYTES, RAM, ROOM, flipped, private_key, public_key, signed

from gibbon import Config, parameter_set, sources
from gibbon.boot import build_rom
from gibbon.boot.rom import rom_program
from gibbon.soc import MAP, build_program
from gibbon.toolchain import FIRMWARE

SMALL = parameter_set("SHAKE:n=16,h=1,d=1,a=8,k=2,lg_w=4")
GIBBON_OK = 0x6C93A5D2
MAIN = "firmware/boot/rom/main.c"

# If the load of one of these zeros is skipped, its register still holds an earlier one: the hash misses a change.
PAYLOAD = EXIT_77 + bytes(48)


def forged(address, length):
    """Whole but for the signature, and with bait for a payload."""
    model = signed(b"", SMALL)
    body = BAIT_BYTE * (length + len(model) - HEADER_BYTES - 4)
    return model[:12] + struct.pack("<II", address, length) + model[20:HEADER_BYTES] + body + b"GEND"


# With the exit code of each. Most that the parser refuses are signed, so that nothing else would stop them.
BAD_IMAGES = {
    "changed payload": (8, lambda: flipped(signed(PAYLOAD, SMALL), 8 * (HEADER_BYTES + 48))),
    "changed signature": (8, lambda: flipped(signed(PAYLOAD, SMALL), 8 * (HEADER_BYTES + len(PAYLOAD) + 100))),
    "forged": (8, lambda: forged(RAM, 64)),
    "no end mark": (2, lambda: signed(PAYLOAD, SMALL)[:-4]),
    "magic": (3, lambda: signed(PAYLOAD, SMALL, magic=b"GIBBONFX")),
    "version": (4, lambda: signed(PAYLOAD, SMALL, version=2)),
    "set": (5, lambda: signed(PAYLOAD, SMALL, zero=1)),
    "address in the stack": (6, lambda: forged(RAM + MAP["RAM_BYTES"] - 1024, 1024)),
    "length past the memory": (7, lambda: signed(PAYLOAD, SMALL, address=RAM + ROOM - 16)),
}

# The driver's time-out takes tens of millions of cycles. Runs that wait for it are repeated with a shorter one.
IMPATIENT = ("lib/src/gibbon_hardware.c", "polls >> 17", "polls >> 10")


def edited(build, *edits):
    """What `build` makes from sources in which each (path, old, new) has been replaced."""
    read_folder, applied = sources.read_folder, set()

    def read_edited(name):
        files = read_folder(name)
        for path, old, new in edits:
            if old.encode() in files.get(path, b""):
                files[path] = files[path].replace(old.encode(), new.encode())
                applied.add((path, old, new))
        return files

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "read_folder", read_edited)
        built = build()
    assert applied == set(edits)
    return built


def rom():
    return build_rom(public_key(SMALL))


def endings(image, choose):
    """The undisturbed ending, and that of each skip which `choose` picks."""
    campaign = Campaign(Config.preset(), rom(), image)
    found = dict(campaign.run(choose(campaign)))
    waiting = {index for index, ending in found.items() if ending.outcome == "still running"}
    impatient = Campaign(Config.preset(), edited(rom, IMPATIENT), image)
    assert impatient.addresses == campaign.addresses
    found |= dict(impatient.run(waiting, LONG_WAIT))
    executed, covered = campaign.addresses, {campaign.addresses[index] for index in found}
    print(f"\n{len(found)} of {len(executed)} instructions, at {len(covered)} of {len(set(executed))} addresses;")
    print(f"{len(waiting)} repeated; {dict(Counter(ending.outcome for ending in found.values()))}")
    return campaign.undisturbed, {(index, hex(executed[index])): ending for index, ending in found.items()}


def runs_signed_payload(ending):
    return (ending.address, bytes(ending.ram)) == (RAM, PAYLOAD)


def check_never_boots(name, choose):
    code, image = BAD_IMAGES[name]
    undisturbed, found = endings(image(), choose)
    assert (undisturbed.outcome, undisturbed.exit_code) == ("halted", code)
    booted = {skip: ending for skip, ending in found.items() if ending.outcome == "booted"}
    # A skip in the copy can undo the change. What is then verified and run is the signed payload, byte for byte.
    restored = [skip for skip, ending in booted.items() if name == "changed payload" and runs_signed_payload(ending)]
    assert list(booted) == restored
    assert "still running" not in {ending.outcome for ending in found.values()}
    assert {ending.exit_code for ending in found.values()} >= {code, MAP["EXIT_TRAP"]}
    return restored


def function_address(program, name):
    with program.elf.open("rb") as stream:
        [symbol] = ELFFile(stream).get_section_by_name(".symtab").get_symbol_by_name(name)
    return symbol["st_value"]


def after_self_test(campaign, *edits):
    program = edited(lambda: rom_program(public_key(SMALL)), *edits)
    return range(campaign.addresses.index(function_address(program, "parse")), len(campaign.addresses))


def keeps_the_return_address(code, address):
    """c.addi16sp, c.addi sp, c.lwsp ra or c.swsp ra."""
    [opcode] = struct.unpack_from("<H", code, address - MAP["ROM_BASE"])
    return opcode & 0xEF83 in (0x6101, 0x0101, 0x4082) or opcode & 0xE07F == 0xC006


def stack_instructions(campaign, *edits):
    code, after = edited(rom, *edits), after_self_test(campaign, *edits)
    return {index for index in after if keeps_the_return_address(code, campaign.addresses[index])}


def first_executions(campaign):
    return set({campaign.addresses[index]: index for index in reversed(after_self_test(campaign))}.values())


def last_executions(campaign):
    return set({campaign.addresses[index]: index for index in after_self_test(campaign)}.values())


def test_the_good_image_boots():
    assert Campaign(Config.preset(), rom(), signed(PAYLOAD, SMALL)).undisturbed.ran_from_ram


@pytest.mark.parametrize("name", ["version", "address in the stack"])
def test_the_last_execution_of_each_address(name):
    check_never_boots(name, last_executions)


@pytest.mark.slow
def test_every_executed_instruction():
    check_never_boots("changed payload", lambda campaign: None)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, (code, _) in BAD_IMAGES.items() if code != 8])
def test_every_instruction_after_the_self_test(name):
    check_never_boots(name, after_self_test)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["changed signature", "forged"])
def test_the_first_and_last_execution_of_each_address(name):
    check_never_boots(name, lambda campaign: first_executions(campaign) | last_executions(campaign))


def test_the_rom_calls_through_no_pointer():
    """A skip of its load would jump to whatever the register held. The one such jump is to the payload."""

    def pointer_calls(on):
        elf = rom_program(public_key(SMALL), on).elf
        listing = FIRMWARE.run("llvm-objdump", "-d", elf.name, cwd=elf.parent)
        return re.findall(r"\t(?:jalr|jr)\t.*", listing)

    assert len(pointer_calls("soc")) == 1
    assert len(pointer_calls("soc-unit")) > 10


def test_a_broken_stack_never_returns_to_bytes_of_the_flash():
    check_never_boots("forged", stack_instructions)


def test_it_does_if_the_signature_passes_through_the_stack():
    on_stack = (MAIN, "static _Alignas(uint32_t) uint8_t piece", "_Alignas(uint32_t) uint8_t piece")
    campaign = Campaign(Config.preset(), edited(rom, on_stack), BAD_IMAGES["forged"][1]())
    taken = sum(ending.took_bait for _, ending in campaign.run(stack_instructions(campaign, on_stack)))
    print(f"\n{taken} skips return to the bait")
    assert taken


def test_a_skip_in_the_copy_can_only_restore_the_signed_payload():
    def payload_copy(campaign):
        program = rom_program(public_key(SMALL))
        end = campaign.addresses.index(function_address(program, "authenticate"))
        memcpy = function_address(program, "memcpy")
        start = max(index for index in range(end) if campaign.addresses[index] == memcpy)
        return range(start, end)

    assert len(check_never_boots("changed payload", payload_copy)) == 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        pytest.param(
            "changed payload", "record(authenticate(&device, &again))", "record(BOOT_OK)", marks=pytest.mark.slow
        ),
        ("version", "record(parse(&again))", "record((again = *image, BOOT_OK))"),
    ],
    ids=["verifies once", "parses once"],
)
def test_a_weakened_rom_boots(name, old, new):
    campaign = Campaign(Config.preset(), edited(rom, (MAIN, old, new)), BAD_IMAGES[name][1]())
    assert campaign.undisturbed.outcome == "halted"
    skips = after_self_test(campaign, (MAIN, old, new))
    booted = (ending for _, ending in campaign.run(skips) if ending.ran_from_ram)
    assert any(name != "changed payload" or not runs_signed_payload(ending) for ending in booted)


# The pins show the second result. The first is a success, which must not linger.
TWO_VERIFICATIONS = """
#include "gibbon.h"
#include "soc.h"

static const gibbon_params params = {GIBBON_SHAKE, 16, 1, 1, 8, 2, 4};
static gibbon_device device;
static uint8_t message[] = {'g', 'o', 'o', 'd'};

__attribute__((noinline)) static gibbon_status verify(void) {
  const uint8_t *key = (const uint8_t *)SOC_FLASH_BASE;
  return gibbon_verify(&device, &params, key, 32, NULL, message, 4, key + 32, gibbon_signature_bytes(&params));
}

int main(void) {
  if (gibbon_init(&device, &(gibbon_platform){.base = SOC_GIBBON_BASE}) != GIBBON_OK) return 1;
  if (verify() != GIBBON_OK) return 2;
  memcpy(message, "evil", 4);
  gpio_write(verify());
  return 0;
}
"""


def false_accepts(*edits):
    """The skips inside the second call of gibbon_verify after which it gives GIBBON_OK, and whether each is of an
    instruction that keeps the return address."""
    program = edited(lambda: build_program({"main.c": TWO_VERIFICATIONS.encode()}, "rom"), *edits)
    flash = public_key(SMALL).data + outside.sign(SMALL, private_key(SMALL), b"\0\0good")
    campaign = Campaign(Config.preset(), program.image, flash)
    assert (campaign.undisturbed.exit_code, campaign.undisturbed.gpio) == (0, 1)
    entry = function_address(program, "gibbon_verify")
    _, start = (index for index, address in enumerate(campaign.addresses) if address == entry)
    second_call = range(start, len(campaign.addresses))
    for index, ending in campaign.run(second_call):
        if ending.gpio == GIBBON_OK:
            yield index, keeps_the_return_address(program.image, campaign.addresses[index])


@pytest.mark.slow
def test_the_library_accepts_only_if_a_skip_breaks_the_stack():
    """Then an inner call's GIBBON_OK can return straight to the caller, which is why the ROM trusts no one result."""
    found = dict(false_accepts())
    print(f"\n{len(found)} skips give GIBBON_OK")
    assert all(found.values())


@pytest.mark.slow
def test_a_library_with_plain_early_returns_accepts_after_other_skips_too():
    weakened = ("lib/src/gibbon_verify.c", "status_ & 0xff", "status_")
    assert not all(breaks_the_stack for _, breaks_the_stack in false_accepts(weakened))
