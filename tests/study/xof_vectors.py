"""What the XOFs are checked against."""

import gzip
import hashlib
import json
import random
import re
from unittest import mock

from Crypto.Hash import TurboSHAKE256
from slhdsa.lowlevel import parameters, slhdsa
from slhdsa.lowlevel.addresses import Address
from slhdsa.lowlevel.xmss import XMSS

ASCON_FILES = {"ascon-xof": "ascon-xof-v12", "ascon-xofa": "ascon-xofa-v12", "ascon-xof128": "ascon-xof128-sp800-232"}


def known_answers(vectors, xof):
    """The message, TurboSHAKE's domain byte, the bytes of output to skip, and those that follow."""
    if xof in ASCON_FILES:
        text = gzip.decompress((vectors / f"ascon/{ASCON_FILES[xof]}.txt.gz").read_bytes()).decode()
        cases = re.findall(r"Msg = (\w*)\s+MD = (\w+)", text)
        assert len(cases) == 1025
        return [(bytes.fromhex(message), None, 0, bytes.fromhex(digest)) for message, digest in cases]
    if xof == "shake256":
        sizes = [(size, 1 + size * 7 % 300) for size in (*range(280), 4088, 4092, 4096, 9000)] + [(1, 9000)]
        messages = [(random.Random(size).randbytes(size), out) for size, out in sizes]
        return [(message, None, 0, hashlib.shake_256(message).digest(out)) for message, out in messages]
    return [
        (_message(case), int(case["D"], 16), case["outOffset"], bytes.fromhex(case["out"]))
        for case in json.loads((vectors / "turboshake/turboshake256.json").read_text())["tests"]
    ]


def _message(case):
    if "ptnLen" not in case:
        return bytes.fromhex(case["msg"])
    return (bytes(range(251)) * (case["ptnLen"] // 251 + 1))[: case["ptnLen"]]


def outside_hash(xof, host):
    """For Ascon it is the host's, which the vectors check."""
    if xof in ASCON_FILES:
        return lambda data, size: host.hash(xof, data, size)
    return lambda data, size: TurboSHAKE256.new(data=data).read(size)


def outside_signature(p, seed, message, xof):
    """The private key and the deterministic signature of the slh-dsa package, with another function for SHAKE256."""

    class Sponge(bytearray):
        update = bytearray.extend

        def digest(self, size):
            return xof(bytes(self), size)

    m = sum(-(-bits // 8) for bits in (p.k * p.a, p.h - p.h // p.d, p.h // p.d))
    standard = parameters.ShakeParameter(0, p.n, p.h, p.d, p.h // p.d, p.a, p.k, p.lg_w, m)
    sk_seed, sk_prf, pk_seed = (seed[at : at + p.n] for at in range(0, 3 * p.n, p.n))
    with mock.patch.object(parameters, "shake_256", Sponge):
        root = XMSS(standard).node(sk_seed, 0, p.h // p.d, pk_seed, Address(p.d - 1, 0))
        return seed + root, slhdsa.sign(message, (sk_seed, sk_prf, pk_seed, root), standard)
