"""The RTL and the C library, set to one configuration."""

import re

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import GibbonError, InputError
from gibbon.parameters import SHAKE256, XOFS

TOP = "gibbon_top"
FILE_LIST = "files.f"
LINT_WAIVERS = "rtl/lint.vlt"
CONFIG_PACKAGE = "rtl/gibbon_config_pkg.sv"
_HEADER = "lib/include/gibbon.h"
TOP_FILE = "rtl/bus/gibbon_top.sv"

# Each wrapper's module, less its prefix. The first is the one that the sources have in place.
BUSES = {"apb4": "apb4", "ahb-lite": "ahb_lite", "axi4-lite": "axi4_lite"}
STREAMS = {"plain": "plain_streams", "axi4-stream": "axi4_stream"}


def exported_files(config: Config, bus: str = "apb4", streams: str = "plain") -> dict[str, bytes]:
    """The sources of an export, by relative path."""
    files = sources.read_folder("rtl") | sources.read_folder("lib")
    files[FILE_LIST] = b"".join(b"rtl/%s\n" % name for name in files.pop("rtl/files.f").split())
    files[CONFIG_PACKAGE] = _configure(files[CONFIG_PACKAGE].decode(), config).encode()
    files[TOP_FILE] = _with_wrappers(files, bus, streams)
    if config.xof != SHAKE256:
        family = f"GIBBON_{config.xof.upper().replace('-', '_')}"
        files[_HEADER] = files[_HEADER].replace(b"GIBBON_XOF GIBBON_SHAKE", f"GIBBON_XOF {family}".encode())
    return files


def _configure(package: str, config: Config) -> str:
    only_set = config.only_set.public.register if config.only_set else 0
    for name, value in (vars(config) | {"only_set": only_set, "xof": XOFS[config.xof]}).items():
        package, count = re.subn(rf"\b({name}: )\d+", rf"\g<1>{value:d}", package)
        if count != 1:
            raise GibbonError(f"{CONFIG_PACKAGE} must set {name} exactly once")
    return package


def _with_wrappers(files: dict[str, bytes], bus: str, streams: str) -> bytes:
    """gibbon_top. A wrapper's outer ports are one paragraph, which starts with a comment, there as in its own file."""
    top = files[TOP_FILE]
    for kind, wrappers, name in (("Bus", BUSES, bus), ("Streams", STREAMS, streams)):
        if name not in wrappers:
            raise InputError(f"unknown {kind.lower()} {name!r:.40}; choose from {', '.join(wrappers)}")
        modules = [f"gibbon_{module}" for module in (next(iter(wrappers.values())), wrappers[name])]
        ports = [
            re.findall(rf"// {kind}:.*?\n\n".encode(), files[f"rtl/bus/{each}.sv"], re.DOTALL)[0] for each in modules
        ]
        top = top.replace(ports[0], ports[1]).replace(modules[0].encode(), modules[1].encode())
    return top
