"""OpenSSL 3.6 as the oracle. Keys go in and out as the raw bytes of FIPS 205, and sets by name or ParameterSet."""

import functools
import subprocess
import tempfile
from pathlib import Path

from gibbon.parameters import parameter_set
from gibbon.toolchain import ToolGroup

OPENSSL = ToolGroup("openssl", ("openssl=3.6",), {"openssl": "openssl"}, "20 MB")


class OpenSSL:
    def run(self, *arguments, cwd=None, check=True):
        command = [OPENSSL.path("openssl"), *map(str, arguments)]
        result = subprocess.run(command, cwd=cwd, env=OPENSSL.environment(), capture_output=True)
        assert not (check and result.returncode), result.stderr.decode()
        return result

    def keygen(self, params, seed):
        """(private key, public key) from SK.seed, SK.prf and PK.seed."""
        params = parameter_set(params)
        der = self.run("genpkey", "-algorithm", params, "-pkeyopt", f"hexseed:{seed.hex()}", "-outform", "DER").stdout
        return der[-4 * params.n :], der[-2 * params.n :]

    def sign(self, params, private_key, message, *, context=b"", internal=False, deterministic=False, addrnd=None):
        """Hedged, unless `deterministic` or `addrnd` is given."""
        options = ["deterministic:1"] if deterministic else [f"hextest-entropy:{addrnd.hex()}"] if addrnd else []
        files = {"key": _der_headers(parameter_set(params))[0] + private_key}
        return self._pkeyutl(["-sign"], files, message, context, internal, options, check=True).stdout

    def verify(self, params, public_key, message, signature, *, context=b"", internal=False):
        files = {"key": _der_headers(parameter_set(params))[1] + public_key, "signature": signature}
        arguments = ["-verify", "-pubin", "-sigfile", "signature"]
        result = self._pkeyutl(arguments, files, message, context, internal, [], check=False)
        # Anything but one of the two verdicts is a broken call, which must not pass for a rejection.
        assert result.stdout.startswith(b"Signature Verifi"), result.stderr.decode()
        return result.returncode == 0

    def _pkeyutl(self, arguments, files, message, context, internal, options, check):
        assert not (internal and context), "the internal interface has no context"
        if not message and not internal:
            # OpenSSL cannot read an empty file, but it takes the M' of an empty message.
            message, context, internal = bytes([0, len(context)]) + context, b"", True
        options = options + ["message-encoding:0"] * internal + [f"hexcontext-string:{context.hex()}"] * bool(context)
        arguments = arguments + [word for option in options for word in ("-pkeyopt", option)]
        with tempfile.TemporaryDirectory() as folder:
            for name, data in (files | {"message": message}).items():
                Path(folder, name).write_bytes(data)
            return self.run(
                "pkeyutl", *arguments, "-inkey", "key", "-keyform", "DER", "-in", "message", cwd=folder, check=check
            )


@functools.cache
def _der_headers(params):
    """What OpenSSL writes before a raw private key and before a raw public key."""
    openssl = OpenSSL()
    with tempfile.TemporaryDirectory() as folder:
        openssl.run("genpkey", "-algorithm", params, "-outform", "DER", "-out", "key", cwd=folder)
        private = Path(folder, "key").read_bytes()
        public = openssl.run("pkey", "-in", "key", "-pubout", "-outform", "DER", cwd=folder).stdout
    return private[: -4 * params.n], public[: -2 * params.n]
