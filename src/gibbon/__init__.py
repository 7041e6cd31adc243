"""SLH-DSA (FIPS 205) on the simulated Gibbon accelerator."""

from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.errors import GibbonError, HardwareError, InputError, ToolError, UnsupportedSetError
from gibbon.exporting import export
from gibbon.keyfile import decode_key, encode_key, load_private_key, load_public_key, save_key
from gibbon.keys import PrivateKey, PublicKey, SealedKey
from gibbon.parameters import DRAFT_SETS, PARAMETER_SETS, PREHASHES, Family, ParameterSet, PreHash, parameter_set
from gibbon.targets import Counts

__all__ = [
    "DRAFT_SETS",
    "PARAMETER_SETS",
    "PREHASHES",
    "Config",
    "Counts",
    "Engine",
    "Family",
    "GibbonError",
    "HardwareError",
    "InputError",
    "ParameterSet",
    "PreHash",
    "PrivateKey",
    "PublicKey",
    "SealedKey",
    "ToolError",
    "UnsupportedSetError",
    "decode_key",
    "encode_key",
    "export",
    "load_private_key",
    "load_public_key",
    "parameter_set",
    "save_key",
]
