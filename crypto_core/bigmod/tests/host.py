"""The calls of one size on the host, on Python's integers. Each gives its status and result."""

from crypto_core.bigmod.tools.calls import OK
from crypto_core.bigmod.tools.keys import E
from crypto_core.bigmod.tools.sets import SETS
from tests.support.host import Rng, host_library

FILL = b"\xa5"


class OnHost:
    def __init__(self, bits=2048):
        self.params = SETS[f"bigmod{bits}"]
        self.size = self.params.size
        self.library = host_library("bigmod")

    def call(self, name, *arguments):
        return getattr(self.library, f"{self.params.name}_{name}")(*arguments)

    def bytes(self, number):
        return number.to_bytes(self.size)

    def context(self, modulus):
        context = bytearray(FILL * self.params.context_bytes)
        assert self.call("init", context, self.bytes(modulus)) == OK
        return context

    def new_value(self, name, *arguments):
        value = bytearray(FILL * self.params.value_bytes)
        return self.call(name, value, *arguments), value

    def value(self, number, context):
        status, value = self.new_value("to_montgomery", self.bytes(number), context)
        assert status == OK
        return value

    def number(self, name, *arguments):
        out = bytearray(FILL * self.size)
        return self.call(name, out, *arguments), int.from_bytes(out)

    def rsa_public(self, number, n, e=E):
        return self.number("rsa_public", self.bytes(number), self.bytes(n), e)

    def rsa_private(self, number, packed, rng=None):
        return self.number("rsa_private", self.bytes(number), packed, rng or Rng(0), None)

    def verify(self, signature, digest, n, e=E):
        given = self.bytes(signature), self.size, digest, self.bytes(n), e
        status = self.call("rsa_verify_sha256", *given)
        assert self.call("rsa_verify_sha256_twice", *given) == status
        return status

    def check_key_pair(self, n, e, packed, rng=None):
        return self.call("rsa_check_key_pair", self.bytes(n), e, packed, rng or Rng(0), None)
