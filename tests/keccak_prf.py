"""SLH-DSA with the SHA2 sets' hashes and the SHAKE sets' PRF and PRF_msg, from FIPS 205 and with hashlib alone.

No outside implementation has this mix. With `standard` it uses SHA2's PRFs, and so can be checked against one.
"""

import hashlib
import hmac
import struct

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)


def digits(data, bits, count):
    """Algorithm 4."""
    value = int.from_bytes(data + b"\0")
    return [value >> (8 * len(data) + 8 - bits * (i + 1)) & (2**bits - 1) for i in range(count)]


class Signer:
    def __init__(self, params, seed, *, standard=False):
        self.p, self.n, self.standard = params, params.n, standard
        self.sk_seed, self.sk_prf, self.pk_seed = (seed[i * self.n :][: self.n] for i in range(3))
        self.wide = hashlib.sha256 if self.n == 16 else hashlib.sha512
        self.h_prime, self.w = params.h // params.d, 2**params.lg_w
        self.len1 = -(-8 * self.n // params.lg_w)
        self.len2 = ((self.len1 * (self.w - 1)).bit_length() - 1) // params.lg_w + 1
        self.root = self.xmss_levels((params.d - 1, 0))[-1][0]
        self.private_key = seed[: 3 * self.n] + self.root

    def tweaked(self, function, adrs, data):
        """Section 11.2."""
        padded = self.pk_seed.ljust(function().block_size, b"\0")
        return function(padded + struct.pack(">BQBIII", *adrs) + data).digest()[: self.n]

    def prf(self, adrs):
        if self.standard:
            return self.tweaked(hashlib.sha256, adrs, self.sk_seed)
        return hashlib.shake_256(self.pk_seed + struct.pack(">I4xQIIII", *adrs) + self.sk_seed).digest(self.n)

    def prf_msg(self, opt_rand, message):
        if self.standard:
            return hmac.digest(self.sk_prf, opt_rand + message, self.wide)[: self.n]
        return hashlib.shake_256(self.sk_prf + opt_rand + message).digest(self.n)

    def chain(self, tree, key_pair, chain, steps):
        value = self.prf((*tree, WOTS_PRF, key_pair, chain, 0))
        for step in range(steps):
            value = self.tweaked(hashlib.sha256, (*tree, WOTS_HASH, key_pair, chain, step), value)
        return value

    def levels(self, leaves, adrs, first=0):
        """Every level of a tree whose leftmost leaf has the index `first`."""
        levels = [leaves]
        while len(below := levels[-1]) > 1:
            height, pairs = len(levels), enumerate(map(bytes.__add__, below[::2], below[1::2]))
            levels.append([self.tweaked(self.wide, (*adrs, height, (first >> height) + i), two) for i, two in pairs])
        return levels

    def xmss_levels(self, tree):
        leaves = []
        for leaf in range(2**self.h_prime):
            ends = b"".join(self.chain(tree, leaf, chain, self.w - 1) for chain in range(self.len1 + self.len2))
            leaves.append(self.tweaked(self.wide, (*tree, WOTS_PK, leaf, 0, 0), ends))
        return self.levels(leaves, (*tree, TREE, 0))

    def sign(self, message, addrnd=None):
        """Algorithm 19."""
        p = self.p
        r = self.prf_msg(addrnd or self.pk_seed, message)
        seed = r + self.pk_seed + self.wide(r + self.pk_seed + self.root + message).digest()
        digest = b"".join(self.wide(seed + counter.to_bytes(4)).digest() for counter in range(2))
        md_bytes, tree_bytes, leaf_bytes = (-(-bits // 8) for bits in (p.k * p.a, p.h - self.h_prime, self.h_prime))
        tree = int.from_bytes(digest[md_bytes:][:tree_bytes]) % 2 ** (p.h - self.h_prime)
        leaf = int.from_bytes(digest[md_bytes + tree_bytes :][:leaf_bytes]) % 2**self.h_prime

        def path(levels, index):
            return [level[index >> height ^ 1] for height, level in enumerate(levels[:-1])]

        signature, roots = [r], b""
        for number, index in enumerate(digits(digest[:md_bytes], p.a, p.k)):
            first = number << p.a
            secrets = [self.prf((0, tree, FORS_PRF, leaf, 0, first + i)) for i in range(2**p.a)]
            leaves = [
                self.tweaked(hashlib.sha256, (0, tree, FORS_TREE, leaf, 0, first + i), secret)
                for i, secret in enumerate(secrets)
            ]
            levels = self.levels(leaves, (0, tree, FORS_TREE, leaf), first)
            signature += [secrets[index], *path(levels, index)]
            roots += levels[-1][0]
        signed = self.tweaked(self.wide, (0, tree, FORS_ROOTS, leaf, 0, 0), roots)

        for layer in range(p.d):
            steps = digits(signed, p.lg_w, self.len1)
            checksum = sum(self.w - 1 - step for step in steps)
            steps += [checksum >> p.lg_w * i & self.w - 1 for i in reversed(range(self.len2))]
            levels = self.xmss_levels((layer, tree))
            signature += [self.chain((layer, tree), leaf, *each) for each in enumerate(steps)] + path(levels, leaf)
            signed, (tree, leaf) = levels[-1][0], divmod(tree, 2**self.h_prime)
        return b"".join(signature)
