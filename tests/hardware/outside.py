"""The slh-dsa package as the oracle for sets that OpenSSL lacks. Messages are those of the internal interface."""

import random

from slhdsa.lowlevel import parameters, slhdsa
from slhdsa.lowlevel.addresses import Address, FORSTreeAddress
from slhdsa.lowlevel.fors import FORS
from slhdsa.lowlevel.hypertree import HyperTree
from slhdsa.lowlevel.wots import WOTSParameter
from slhdsa.lowlevel.xmss import XMSS

from gibbon.parameters import Family, ParameterSet

# One small set for each way of hashing: SHAKE, SHA-256 alone, and SHA-256 with SHA-512.
SMALL = [
    ParameterSet(Family.SHAKE, 16, 4, 2, 3, 3, 4),
    ParameterSet(Family.SHA2, 16, 2, 2, 3, 3, 2),
    ParameterSet(Family.SHA2, 24, 2, 2, 2, 3, 2),
]


def field_bytes(p):
    """The sizes of md, idx_tree and idx_leaf in the message digest."""
    return [-(-bits // 8) for bits in (p.k * p.a, p.h - p.h // p.d, p.h // p.d)]


def convert(p):
    sha2 = parameters.Sha2_1Parameter if p.n == 16 else parameters.Sha2_35Parameter
    kind = sha2 if p.family is Family.SHA2 else parameters.ShakeParameter
    return kind(0, p.n, p.h, p.d, p.h // p.d, p.a, p.k, p.lg_w, sum(field_bytes(p)))


def split(p, key):
    return tuple(key[i : i + p.n] for i in range(0, len(key), p.n))


def keygen(p, seed):
    sk_seed, _, pk_seed = split(p, seed)
    return seed + XMSS(convert(p)).node(sk_seed, 0, p.h // p.d, pk_seed, Address(p.d - 1, 0))


def key(p):
    return keygen(p, random.Random(str(p)).randbytes(3 * p.n))


def sign(p, private_key, message):
    """Deterministic. The package cannot do this where lg w does not divide 8n."""
    return slhdsa.sign(message, split(p, private_key), convert(p))


def randomizer(p, private_key, message):
    _, sk_prf, pk_seed, _ = split(p, private_key)
    return convert(p).PRFmsg(sk_prf, pk_seed, message)


def digest(p, key, message, signature):
    return convert(p).Hmsg(signature[: p.n], *split(p, key)[-2:], message)


def indices(p, key, message, signature):
    """md, idx_tree and idx_leaf."""
    h_msg = digest(p, key, message, signature)
    md, tree, _ = field_bytes(p)
    return (
        h_msg[:md],
        int.from_bytes(h_msg[md : md + tree]) % 2 ** (p.h - p.h // p.d),
        int.from_bytes(h_msg[md + tree :]) % 2 ** (p.h // p.d),
    )


def root(p, key, message, signature):
    """The root that any bytes of a signature's length lead to."""
    outside, pk_seed = convert(p), split(p, key)[-2]
    md, tree, leaf = indices(p, key, message, signature)
    address = FORSTreeAddress(0, tree)
    address.keypair = leaf
    rest = memoryview(signature)[p.n :]
    fors_bytes, layer_bytes = p.k * (p.a + 1) * p.n, (WOTSParameter(outside).len + p.h // p.d) * p.n
    node = FORS(outside).publickey_from_sign(rest[:fors_bytes], md, pk_seed, address)
    for layer in range(p.d):
        part = rest[fors_bytes + layer * layer_bytes :][:layer_bytes]
        # The zero byte is what the last digit reads where lg w does not divide 8n.
        node = XMSS(outside).public_key_from_sign(leaf, part, node + b"\0", pk_seed, Address(layer, tree))
        tree, leaf = divmod(tree, 2 ** (p.h // p.d))
    return node


def find_message(p, private_key, wanted):
    """A message whose deterministic signature has indices that `wanted` accepts."""
    for count in range(2**20):
        message = b"message %d" % count
        if wanted(*indices(p, private_key, message, randomizer(p, private_key, message))):
            return message
    raise AssertionError("no such message")


def sign_with_randomizer(p, private_key, message, r):
    """The one valid signature of this key that starts with R."""
    sk_seed, _, pk_seed, _ = split(p, private_key)
    outside, signature = convert(p), memoryview(bytearray(signature_bytes(p)))
    md, tree, leaf = indices(p, private_key, message, r)
    address = FORSTreeAddress(0, tree)
    address.keypair = leaf
    fors_end = p.n + p.k * (p.a + 1) * p.n
    signature[: p.n] = r
    FORS(outside).sign(md, sk_seed, pk_seed, address, signature[p.n : fors_end])
    fors_key = FORS(outside).publickey_from_sign(signature[p.n : fors_end], md, pk_seed, address)
    HyperTree(outside).sign(fors_key, sk_seed, pk_seed, tree, leaf, signature[fors_end:])
    return bytes(signature)


def sign_hedged(p, private_key, message, addrnd):
    r = convert(p).PRFmsg(split(p, private_key)[1], addrnd, message)
    return sign_with_randomizer(p, private_key, message, r)


def signature_bytes(p):
    return (1 + p.k * (p.a + 1) + p.h + p.d * WOTSParameter(convert(p)).len) * p.n
