"""The ROM's known answer for hardware that takes one parameter set alone."""

import logging

from gibbon.cache import cache_folder, content_key, make_once
from gibbon.files import Output, write_outputs
from gibbon.parameters import ParameterSet

log = logging.getLogger(__name__)

SOURCE = "firmware/boot/rom/known_answer.c"

_MESSAGE = b"known answer"
_TEMPLATE = """\
#include "known_answer.h"

static _Alignas(uint32_t) const uint8_t key[] = {{{key}}};
static _Alignas(uint32_t) const uint8_t signature[] = {{{signature}}};
static const uint8_t message[] = {{{message}}};
static const known_answer answer = {{
    {{GIBBON_{p.family.name}, {p.n}, {p.h}, {p.d}, {p.a}, {p.k}, {p.lg_w}}}, key, signature, message, sizeof message}};

const known_answer *boot_known_answer(const gibbon_params *params) {{
  (void)params;
  return &answer;
}}
"""


def source(params: ParameterSet) -> bytes:
    """What replaces SOURCE. It is cached, because a draft set's signature takes billions of hashes."""
    path = cache_folder() / "firmware" / f"{content_key(params.definition, _MESSAGE, _TEMPLATE)}.c"

    def make() -> None:
        from gibbon import reference  # Slow to import.

        log.info("signing the ROM's known answer for %s (once)", params)
        signer = reference.Signer(params, bytes(range(3 * params.n)))
        signature = signer.sign(_MESSAGE, bytes(params.n))
        arrays = {"key": signer.key.public_key.data, "signature": signature, "message": _MESSAGE}
        text = _TEMPLATE.format(p=params, **{name: ", ".join(map(str, data)) for name, data in arrays.items()})
        write_outputs([(Output(path, True), text.encode())])

    make_once(path, path.with_suffix(".lock"), make)
    return path.read_bytes()
