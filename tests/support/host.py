"""A scheme's build for this host, called through ctypes: for tests with thousands of cases."""

import ctypes
import random
from functools import cache

from mupq.catalogue import schemes
from mupq.library import Build, run_tool
from mupq.make import locked

_CHECKS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
# Clang's build is the fuzzer's too.
SANITIZERS = {"gcc": _CHECKS, "clang": f"{_CHECKS} -fsanitize=fuzzer-no-link"}
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


def host_build(scheme, *toolchain, variant="ref", **settings):
    return Build(variant, *toolchain, core="host", scheme=scheme, **settings)


class Rng:
    """A call's source of randomness: endless from a seed, or else the given bytes and then a
    failure. `drawn` is all that it has handed out."""

    def __init__(self, source):
        self.drawn = b""
        self._fixed = source if isinstance(source, bytes) else None
        self._random = random.Random(source)
        self._as_parameter_ = _CALLBACK(self._fill)

    def _fill(self, _context, out, size):
        if self._fixed is None:
            data = self._random.randbytes(size)
        else:
            data = self._fixed[len(self.drawn) :][:size]
        if len(data) < size:
            return -1
        ctypes.memmove(out, data, size)
        self.drawn += data
        return 0


def _argument(value):
    if isinstance(value, int):
        return ctypes.c_size_t(value)
    if value is None or isinstance(value, bytes | Rng):
        return value
    return (ctypes.c_char * memoryview(value).nbytes).from_buffer(value)


class HostLibrary:
    """Each symbol is a method that returns an int. It takes ints, None for a null pointer, bytes
    to read, any writable buffer to change in place, and Rng. `raw` is the ctypes library."""

    def __init__(self, path):
        self.raw = ctypes.CDLL(str(path))

    def __getattr__(self, symbol):
        function = getattr(self.raw, symbol)
        return lambda *arguments: function(*map(_argument, arguments))


@cache
def host_library(scheme, *sources, variant="ref", name=""):
    """Every set, with the internal symbols. `sources` are compiled in, for the set `name`."""
    build = host_build(scheme, variant=variant)
    flags = [schemes()[scheme].set_flag(name)] if name else []
    archive = ["-Wl,--whole-archive", build.library(), "-Wl,--no-whole-archive"]
    command = [*build.compile_command(), "-fhosted", *flags, *sources, *archive]
    path = build.folder / ("-".join([scheme, name, *(one.stem for one in sources)]) + ".so")
    with locked(build.folder):
        run_tool([*command, "-shared", "-Wl,-Bsymbolic,-z,now,-z,noexecstack", "-o", path])
        return HostLibrary(path)
