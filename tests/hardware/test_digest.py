"""Signing and verifying from an H_msg digest."""

import outside
import pytest
from chip import dirty, sized

from gibbon.parameters import PREHASHES, Family, ParameterSet
from gibbon.simulator.binding import HashState, Options, Params, Status


def h_msg(chip, params, key, randomizer, message, **options):
    state, digest = HashState(), dirty(chip.library.gibbon_digest_bytes(Params.of(params)))
    public_key = key[2 * params.n :]
    chip.call("digest_start", state, Params.of(params), *sized(public_key), Options.of(**options), *sized(randomizer))
    chip.call("hash_update", state, *sized(message))
    return chip.status("digest_finish", state, *sized(digest)), digest.raw


def claim(chip, c, digest, signature):
    public_key = c.key[2 * c.params.n :]
    return chip.status(
        "verify_digest_start", Params.of(c.params), *sized(public_key), *sized(digest), *sized(signature)
    )


@pytest.mark.parametrize("family", Family, ids=lambda family: family.name)
@pytest.mark.parametrize("n", [16, 24, 32])
def test_h_msg_of_49_bytes(any_chip, rng, family, n):
    params = ParameterSet(family, n, 68, 17, 9, 35, 4)
    key, randomizer, message = rng.randbytes(4 * n), rng.randbytes(n), rng.randbytes(500)
    expected = outside.digest(params, key, b"\0\2hi" + message, randomizer)
    assert h_msg(any_chip, params, key, randomizer, message, context=b"hi") == (Status.OK, expected)
    prehash = PREHASHES["SHA2-512"].mode
    assert h_msg(any_chip, params, key, randomizer, message[:64], mode=prehash)[0] is Status.OK
    assert h_msg(any_chip, params, key, randomizer, message, mode=prehash) == (Status.ERROR_ARGUMENT, bytes(49))


def test_signing_a_digest_gives_the_messages_ordinary_signature(any_chip, case):
    c, signature = case, dirty(len(case.signature))
    inputs = (*sized(c.signature[: c.params.n]), *sized(outside.digest(c.params, c.key, c.formatted, c.signature)))
    any_chip.call("sign_digest", Params.of(c.params), *sized(c.key), *inputs, *sized(signature))
    assert signature.raw == c.signature
    wrong_key = bytes(c.params.n) + c.key[c.params.n :]
    status = any_chip.status("sign_digest", Params.of(c.params), *sized(wrong_key), *inputs, *sized(signature))
    assert (status, any(signature.raw)) == (Status.ERROR_KEY, False)


def test_only_the_finishing_call_reports_success_and_a_swapped_payload_fails(any_chip, case):
    chip, c = any_chip, case
    claimed = outside.digest(c.params, c.key, c.formatted, c.signature)
    for payload, expected in ((c.message, Status.OK), (b"a swapped payload", Status.ERROR_SIGNATURE)):
        assert claim(chip, c, claimed, c.signature) is Status.PENDING
        _, own = h_msg(chip, c.params, c.key, c.signature[: c.params.n], payload)
        assert chip.status("verify_digest_finish", *sized(own)) is expected
        assert chip.status("verify_digest_finish", *sized(claimed)) is Status.ERROR_SEQUENCE


def test_a_failed_claim_cannot_be_finished(any_chip, case):
    chip, c = any_chip, case
    claimed = outside.digest(c.params, c.key, c.formatted, c.signature)
    swapped = outside.digest(c.params, c.key, b"\0\0a swapped payload", c.signature)
    for digest, signature in ((swapped, c.signature), (claimed, c.signature[:-1]), (claimed, c.signature[::-1])):
        assert claim(chip, c, digest, signature) is Status.ERROR_SIGNATURE
        assert chip.status("verify_digest_finish", *sized(digest)) is Status.ERROR_SEQUENCE

    assert claim(chip, c, claimed, c.signature) is Status.PENDING
    assert claim(chip, c, claimed, c.signature) is Status.ERROR_BUSY
    assert chip.status("verify_digest_finish", *sized(claimed[:-1])) is Status.ERROR_ARGUMENT
    assert claim(chip, c, claimed, c.signature) is Status.PENDING
    chip.call("abort")
    assert chip.status("verify_digest_finish", *sized(claimed)) is Status.ERROR_SEQUENCE
