"""Secure boot on the reference SoC: payloads, signed images, and the ROM that checks them."""

from gibbon.boot.image import assemble_image, sign_image, signed_bytes
from gibbon.boot.payload import build_payload, example_payload, load_payload
from gibbon.boot.rom import Boot, boot, build_rom

__all__ = [
    "Boot",
    "assemble_image",
    "boot",
    "build_payload",
    "build_rom",
    "example_payload",
    "load_payload",
    "sign_image",
    "signed_bytes",
]
