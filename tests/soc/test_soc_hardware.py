"""The SoC and its runtime, tested by small programs."""

import random
import re

import pytest

from gibbon import Config, GibbonError, InputError, ToolError
from gibbon.soc import MAP, Soc, build_program, run_soc

FETCH_FAULT, ILLEGAL_INSTRUCTION, LOAD_FAULT, STORE_FAULT = 1, 2, 5, 7


def program(body, memory="rom", before=""):
    source = f'#include "soc.h"\n{before}\nint main(void) {{ {body} }}\n'
    return build_program({"main.c": source.encode()}, memory).image


def test_a_program_has_its_variables_and_reaches_the_pins():
    body = """
        uart_print_decimal(set + cleared); uart_put(' '); uart_print_hex(gpio_read());
        gpio_write(~gpio_read());
        return 7;"""
    with Soc(None, program(body, before="volatile uint32_t set = 4000000000u, cleared;")) as soc:
        soc.set_gpio(0x0123ABCD)
        assert soc.run(10_000)
        assert (soc.exit_code, soc.read_uart(), soc.gpio) == (7, b"4000000000 0123abcd", 0xFEDC5432)
    with pytest.raises(GibbonError, match="closed"):
        soc.run()


def test_the_uart_carries_every_byte_both_ways():
    with Soc(None, program("for (int i = 0; i < 256; i++) uart_put(uart_get() ^ 0x5a); return 0;")) as soc:
        soc.run(1000)
        for byte in range(256):
            soc.write_uart(bytes([byte]))
            soc.run(100)
        assert soc.run(1000)
        assert soc.read_uart() == bytes(byte ^ 0x5A for byte in range(256))


@pytest.mark.parametrize(("sent", "flags"), [(b"", []), (b"a", ["RECEIVED"]), (b"abc", ["RECEIVED", "OVERRUN"])])
def test_the_uart_reports_a_lost_byte_until_it_is_read(sent, flags):
    body = """
        while (soc_cycles() < 1000) continue;
        gpio_write(SOC_REGISTER(SOC_UART_STATUS));
        uint8_t latest = SOC_REGISTER(SOC_UART_DATA);
        return SOC_REGISTER(SOC_UART_STATUS) ? 1 : latest;"""
    with Soc(None, program(body)) as soc:
        soc.write_uart(sent)
        soc.run(2000)
        assert (soc.gpio, soc.exit_code) == (sum(MAP[f"UART_{flag}"] for flag in flags), (b"\0" + sent)[-1])


def test_the_counter_counts_clock_cycles_and_the_limit_holds():
    run = run_soc(None, program("for (;;) gpio_write((uint32_t)soc_cycles());"), max_cycles=250_001)
    assert (run.exit_code, run.cycles) == (None, 250_001)
    assert 0 < run.cycles - run.gpio < 16


def test_gibbon_has_no_wait_states():
    body = """
        const uint32_t bases[] = {SOC_RAM_BASE, SOC_GIBBON_BASE};
        for (int i = 0; i < 2; i++) uart_put(time_loads(bases[i]));
        return 0;"""
    timer = """
        __attribute__((noinline)) uint8_t time_loads(uint32_t address) {
          uint32_t start = SOC_REGISTER(SOC_CYCLES_LOW);
          __asm__ volatile(".rept 100\\n lw zero, 0(%0)\\n .endr" : : "r"(address));
          return SOC_REGISTER(SOC_CYCLES_LOW) - start;
        }"""
    from_ram, from_gibbon = run_soc(Config.preset(), program(body, before=timer), max_cycles=10_000).uart
    assert 100 <= from_ram == from_gibbon <= 104


def test_a_rom_loads_a_program_from_flash_and_starts_it_only_with_the_fetch_key():
    payload = program("uart_print(text); return 3;", "ram", before='char text[] = "from the RAM";')
    rom = program("""
        memcpy((void *)SOC_RAM_BASE, (void *)SOC_FLASH_BASE, 4096);
        if (gpio_read()) SOC_REGISTER(SOC_RAM_FETCH) = gpio_read();
        soc_jump(SOC_RAM_BASE);""")

    def run(word):
        with Soc(None, rom, payload) as soc:
            soc.set_gpio(word)
            soc.run(100_000)
            return soc.exit_code, soc.read_uart()

    assert run(MAP["RAM_FETCH_KEY"]) == (3, b"from the RAM")
    trap = b"trap: mcause %08x, mepc 20000000, mtval 20000000\n" % FETCH_FAULT
    for word in (0, *(MAP["RAM_FETCH_KEY"] ^ 1 << bit for bit in range(32))):
        assert run(word) == (MAP["EXIT_TRAP"], trap)


# Makes the access that the flash describes.
PROBE = """
    const uint32_t *words = (const uint32_t *)SOC_FLASH_BASE;
    switch (words[0]) {
      case 'r': gpio_write(SOC_REGISTER(words[1])); break;
      case 'w': SOC_REGISTER(words[1]) = 0; break;
      case 'b': *(volatile uint8_t *)words[1] = 0; break;
      case 'h': *(volatile uint16_t *)words[1] = 0; break;
      case 'x': soc_jump(words[1]);
    }
    return 0;"""


@pytest.mark.parametrize(
    ("access", "address", "cause"),
    [
        ("r", 0, LOAD_FAULT),
        ("r", MAP["RAM_BASE"] + MAP["RAM_BYTES"] - 4, None),
        ("r", MAP["RAM_BASE"] + MAP["RAM_BYTES"], LOAD_FAULT),
        ("b", MAP["RAM_BASE"] + 1, None),
        ("w", MAP["ROM_BASE"], STORE_FAULT),
        ("r", MAP["ROM_BASE"] + MAP["ROM_BYTES"], LOAD_FAULT),
        ("x", MAP["ROM_BASE"] + MAP["ROM_BYTES"] - 8, ILLEGAL_INSTRUCTION),
        ("r", MAP["FLASH_BASE"] + MAP["FLASH_BYTES"] - 4, None),
        ("r", MAP["FLASH_BASE"] + MAP["FLASH_BYTES"], LOAD_FAULT),
        ("w", MAP["FLASH_BASE"], STORE_FAULT),
        ("x", MAP["FLASH_BASE"], FETCH_FAULT),
        ("r", MAP["GIBBON_BASE"], None),
        ("b", MAP["GIBBON_BASE"] + 8, STORE_FAULT),
        ("h", MAP["GIBBON_BASE"] + 8, STORE_FAULT),
        ("r", MAP["GIBBON_BASE"] + 0xFFC, LOAD_FAULT),
        ("w", MAP["GIBBON_BASE"] + 0xFFC, STORE_FAULT),
        ("r", MAP["GIBBON_BASE"] + MAP["GIBBON_BYTES"], LOAD_FAULT),
        ("w", MAP["GPIO_OUT"], None),
        ("b", MAP["GPIO_OUT"], STORE_FAULT),
        ("w", MAP["CYCLES_LOW"], STORE_FAULT),
        ("r", MAP["RAM_FETCH"] + 4, LOAD_FAULT),
    ],
    ids=lambda value: f"{value:x}" if isinstance(value, int) else None,
)
def test_only_a_bad_access_traps(access, address, cause):
    flash = b"".join(word.to_bytes(4, "little") for word in (ord(access), address))
    run = run_soc(Config.preset(), program(PROBE), flash, max_cycles=20_000)
    if cause is None:
        assert (run.exit_code, run.uart) == (0, b"")
    else:
        assert run.exit_code == MAP["EXIT_TRAP"]
        mcause, mepc, mtval = (int(word, 16) for word in re.findall(rb"\b[0-9a-f]{8}\b", run.uart))
        assert (mcause, mepc if access == "x" else mtval) == (cause, address)


def test_the_memory_functions_do_what_pythons_do():
    body = """
        uint8_t *ram = (uint8_t *)SOC_RAM_BASE;
        for (const uint8_t *step = (const uint8_t *)SOC_FLASH_BASE; *step != 0xff; step += 4) {
          if (*step == 0) memcpy(ram + step[1], ram + 128 + step[2], step[3]);
          if (*step == 1) memmove(ram + step[1], ram + step[2], step[3]);
          if (*step == 2) memset(ram + step[1], step[2], step[3]);
          int order = memcmp(ram + step[1], ram + step[2], step[3]);
          uart_put(1 + (order > 0) - (order < 0));
          soc_sleep();
        }
        return 0;"""
    rng = random.Random(1)
    steps = [(rng.randrange(3), rng.randrange(16), rng.randrange(16), rng.randrange(40)) for _ in range(500)]
    with Soc(None, program(body), b"".join(map(bytes, steps))) as soc:
        orders = []
        for kind, to, source, size in steps:
            ram = bytearray(rng.randbytes(256))
            soc.write(MAP["RAM_BASE"], bytes(ram))
            assert soc.run(10_000)
            ram[to : to + size] = [ram[128 + source :], ram[source:], bytes([source]) * size][kind][:size]
            assert soc.read(MAP["RAM_BASE"], 256) == ram
            left, right = ram[to : to + size], ram[source : source + size]
            orders.append(1 + (left > right) - (left < right))
            soc.wake()
        soc.run(10_000)
        assert list(soc.read_uart()) == orders


def test_what_does_not_fit_is_refused():
    with pytest.raises(InputError, match="the ROM holds 65,536 bytes"):
        Soc(None, bytes(MAP["ROM_BYTES"] + 1))
    with Soc(None, b"") as soc, pytest.raises(InputError, match="no memory has 2 bytes"):
        soc.read(MAP["RAM_BASE"] + MAP["RAM_BYTES"] - 1, 2)
    with pytest.raises(ToolError, match="left for the stack"):
        program("return large[0];", before="volatile char large[12000];")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return missing;", "undeclared identifier 'missing'"),
        ("int missing(void); return missing();", "symbol: missing"),
    ],
)
def test_a_mistake_in_a_program_is_named(body, cause):
    with pytest.raises(ToolError, match=cause):
        program(body)
