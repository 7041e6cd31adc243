"""All 12 sets against OpenSSL. Signing with an s set takes up to a minute, so that is left to the long run."""

import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gibbon

ALL_SETS = list(gibbon.PARAMETER_SETS)
SIGNING_SETS = [pytest.param(name, marks=[pytest.mark.slow] * name.endswith("s")) for name in ALL_SETS]


@pytest.mark.parametrize("name", ALL_SETS)
def test_keys_from_a_seed_are_equal(engine, openssl, name):
    seed = random.Random(name).randbytes(3 * gibbon.parameter_set(name).n)
    key = engine.keygen(name, seed=seed)
    assert (key.data, key.public_key.data) == openssl.keygen(name, seed)


@pytest.mark.parametrize("name", ALL_SETS)
def test_openssls_hedged_signatures_verify(engine, openssl, make_key, name):
    key, message = make_key(name), random.Random(name).randbytes(1000)
    signature = openssl.sign(name, key.data, message, context=b"boot")
    assert engine.verify(key.public_key, message, signature, context=b"boot")
    assert not engine.verify(key.public_key, message, signature, context=b"boos")


@pytest.mark.parametrize("name", SIGNING_SETS)
def test_deterministic_signatures_are_equal(engine, openssl, make_key, name):
    key, message = make_key(name), random.Random(name).randbytes(333)
    expected = openssl.sign(name, key.data, message, deterministic=True)
    assert engine.sign(key, message, deterministic=True) == expected


@pytest.mark.parametrize("name", SIGNING_SETS)
def test_openssl_verifies_hedged_signatures_of_files(engine, openssl, make_key, name):
    key, message = make_key(name), random.Random(name).randbytes(1001)
    signature = engine.sign(key, io.BytesIO(message), context=b"boot")
    assert openssl.verify(name, key.public_key.data, message, signature, context=b"boot")
    assert not openssl.verify(name, key.public_key.data, message, signature)


@settings(max_examples=12)
@given(
    message=st.binary(min_size=1, max_size=400),
    context=st.none() | st.binary(max_size=255),
    addrnd=st.binary(min_size=16, max_size=16),
    wrap=st.sampled_from([bytes, bytearray, memoryview, io.BytesIO]),
)
def test_any_message_context_and_randomness(openssl, key, message, context, addrnd, wrap):
    mode = {"internal": True} if context is None else {"context": context}
    expected = openssl.sign(key.params, key.data, message, addrnd=addrnd, **mode)
    with gibbon.Engine() as engine:
        assert engine.sign(key, wrap(message), addrnd=addrnd, **mode) == expected
        assert engine.verify(key, wrap(message), expected, **mode)
