"""cocotb tests: gibbon_top under cocotbext's bus models, which stall at random."""

import hashlib
import itertools
import logging
import os
import random
import re

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext import ahb, apb, axi

from gibbon import sources

HEADER = (sources.ROOT / "lib/src/gibbon_regs.h").read_text()
R = {name: int(value, 0) for name, value in re.findall(r"#define (\w+) (\w+?)u?\n", HEADER)}
SHA256_IV = bytes.fromhex("6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19")


def stalls():
    return (random.random() < 0.4 for _ in itertools.count())


class Apb4:
    """The model itself fails unless PSLVERR is as it is told to expect."""

    def __init__(self, dut):
        self.model, self.clk = apb.ApbMaster(apb.ApbBus.from_entity(dut), dut.clk), dut.clk

    async def write(self, address, values, *, error=False, partial=False):
        for value in values:
            await ClockCycles(self.clk, random.randrange(3))
            await self.model.write(
                address, value.to_bytes(4, "little"), strb=3 if partial else 15, error_expected=error
            )

    async def read(self, address, count=1, *, error=False):
        return [int.from_bytes(await self.model.read(address, error_expected=error), "little") for _ in range(count)]


class AhbLite:
    def __init__(self, dut):
        self.model, self.clk = ahb.AHBLiteMaster(ahb.AHBBus.from_entity(dut), dut.clk, dut.rst), dut.clk

    async def write(self, address, values, *, error=False, partial=False):
        await ClockCycles(self.clk, random.randrange(1, 4))
        sizes = [2 if partial else 4] * len(values)
        self.checked(await self.model.write([address] * len(values), values, sizes, pip=random.random() < 0.5), error)

    async def read(self, address, count=1, *, error=False):
        await ClockCycles(self.clk, random.randrange(1, 4))
        return self.checked(await self.model.read([address] * count, pip=random.random() < 0.5), error)

    def checked(self, responses, error):
        assert {response["resp"] for response in responses} == {ahb.AHBResp.ERROR if error else ahb.AHBResp.OKAY}
        return [int(response["data"], 16) for response in responses]


class Axi4Lite:
    def __init__(self, dut):
        self.model = axi.AxiLiteMaster(axi.AxiLiteBus.from_entity(dut), dut.clk, dut.rst, reset_active_level=False)
        writes, reads = self.model.write_if, self.model.read_if
        for channel in (writes.aw_channel, writes.w_channel, writes.b_channel, reads.ar_channel, reads.r_channel):
            channel.set_pause_generator(stalls())

    async def write(self, address, values, *, error=False, partial=False):
        """With a read of ID under way beside the writes."""
        started = [self.model.write(address, value.to_bytes(4, "little")[: 2 if partial else 4]) for value in values]
        reading = cocotb.start_soon(self.read(R["REG_ID"]))
        await self.checked(started, error)
        assert (await reading)[0] >> 8 == R["ID_MAGIC_VALUE"]

    async def read(self, address, count=1, *, error=False):
        responses = await self.checked([self.model.read(address, 4) for _ in range(count)], error)
        return [int.from_bytes(response.data, "little") for response in responses]

    async def checked(self, transactions, error):
        responses = [await task for task in list(map(cocotb.start_soon, transactions))]
        assert {response.resp for response in responses} == {axi.AxiResp.SLVERR if error else axi.AxiResp.OKAY}
        return responses


async def started(dut):
    logging.getLogger("cocotb").setLevel(logging.WARNING)
    Clock(dut.clk, 10, "ns").start()
    bus = {"apb4": Apb4, "ahb-lite": AhbLite, "axi4-lite": Axi4Lite}[os.environ["BUS"]](dut)
    dut.rst.value = 0
    await ClockCycles(dut.clk, 2)
    dut.rst.value = 1
    await ClockCycles(dut.clk, 200)
    return bus


def padded_message():
    message = random.randbytes(random.randrange(200))
    blocks = message + b"\x80" + bytes(-(len(message) + 9) % 64) + (8 * len(message)).to_bytes(8)
    return SHA256_IV + blocks, hashlib.sha256(message).digest()


async def start_hash(bus, ports):
    for register, value in (("PORTS", ports), ("HASH", R["PRIMITIVE_SHA256"]), ("COMMAND", R["COMMAND_HASH"])):
        await bus.write(R[f"REG_{register}"], [value])


async def await_status(bus, field):
    while not (
        count := ((await bus.read(R["REG_STATUS"]))[0] & R[f"STATUS_{field}_MASK"]) >> R[f"STATUS_{field}_SHIFT"]
    ):
        pass
    return count


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def bad_accesses_are_bus_errors_and_change_nothing(dut):
    bus = await started(dut)
    for address in (0x58, 0x800, 0xFFC):
        value = random.getrandbits(29)
        await bus.write(R["REG_PARAMS"], [value])
        await bus.write(address, [1], error=True)
        await bus.read(address, error=True)
        await bus.write(R["REG_PARAMS"], [0], error=True, partial=True)
        assert await bus.read(R["REG_PARAMS"]) == [value]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def every_word_through_the_registers_moves_once(dut):
    bus = await started(dut)
    for _ in range(6):
        data, digest = padded_message()
        await start_hash(bus, 0)
        words, output = [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)], []
        while words:
            room = await await_status(bus, "IN_ROOM")
            await bus.write(R["REG_DATA_IN"], words[:room])
            del words[:room]
        await await_status(bus, "IN_ROOM")
        await bus.write(R["REG_DATA_TAIL"], [R["DATA_TAIL_LAST_MASK"]])
        while len(output) < 8:
            output += await bus.read(R["REG_DATA_OUT"], await await_status(bus, "OUT_LEVEL"))
        assert b"".join(word.to_bytes(4, "little") for word in output) == digest
        assert await bus.read(R["REG_ERROR"]) == [0]


def stream_ends(dut):
    source = axi.AxiStreamSource(axi.AxiStreamBus.from_prefix(dut, "in"), dut.clk)
    sink = axi.AxiStreamSink(axi.AxiStreamBus.from_prefix(dut, "out"), dut.clk)
    source.set_pause_generator(stalls())
    return source, sink


NO_STREAM_MODEL = os.environ["STREAMS"] != "axi4-stream"


@cocotb.test(timeout_time=1, timeout_unit="ms", skip=NO_STREAM_MODEL)
async def null_bytes_in_a_stream_are_dropped(dut):
    bus, (source, sink) = await started(dut), stream_ends(dut)
    sink.set_pause_generator(stalls())
    for _ in range(10):
        data, digest = padded_message()
        lanes = [(byte, 1) for byte in data]
        for _ in range(random.randrange(60)):
            lanes.insert(random.randint(len(SHA256_IV), len(lanes)), (random.randrange(256), 0))
        await start_hash(bus, 3)
        await source.send(axi.AxiStreamFrame(*map(list, zip(*lanes, strict=True))))
        assert (await sink.recv()).tdata == digest


@cocotb.test(timeout_time=1, timeout_unit="ms", skip=NO_STREAM_MODEL)
async def an_abort_does_not_withdraw_a_word(dut):
    bus, (source, sink) = await started(dut), stream_ends(dut)
    sink.pause = True
    data, digest = padded_message()
    await start_hash(bus, 3)
    await source.send(data)
    await ClockCycles(dut.clk, 1000)
    await bus.write(R["REG_COMMAND"], [R["COMMAND_ABORT"]])
    await ClockCycles(dut.clk, 10)
    assert (dut.out_tvalid.value, dut.out_tdata.value) == (1, int.from_bytes(digest[:4], "little"))
