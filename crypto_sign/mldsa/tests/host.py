"""One parameter set of `ref` on the host, where thousands of cases take seconds."""

from crypto_sign.mldsa.tools.calls import OK
from tests.support.host import host_library

ZEROS = bytes(32)


def status_of(params, name, *arguments):
    return getattr(host_library("mldsa"), f"{params.name}_{name}")(*arguments)


def call(params, name, sizes, *arguments, status=OK):
    """The outputs, which come first. A refusal must leave them zero."""
    outputs = [bytearray(b"\xa5" * size) for size in sizes]
    assert status_of(params, name, *outputs, *arguments) == status, name
    assert status == OK or not any(b"".join(outputs)), name
    return [bytes(one) for one in outputs]


def sized(*buffers):
    return [one for buffer in buffers for one in (buffer, len(buffer))]


def sign(params, name, *arguments, status=OK):
    return call(params, name, [params.sig_bytes], *arguments, status=status)[0]


def expand(params, half, key, status=OK):
    size = params.expanded_bytes[half]
    return bytearray(*call(params, f"expand_{half}", [size], key, status=status))


def verdicts(params, sig, m, ctx, pk, expanded=None):
    """Of each verifier of pure messages."""
    keys = {"verify": pk, "verify_small": pk, "verify_expanded": expanded}
    return {status_of(params, name, *sized(sig, m, ctx), key) for name, key in keys.items() if key}
