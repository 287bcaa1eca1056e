"""Proves ML-KEM's assembly against FIPS 203, for all inputs that its headers allow.

Each kernel is the standard's function. Called in the order of mlkem_steps.h, each also meets the
next one's bounds, and together they give the ring's product. docs/bounds.md has the method.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from crypto_kem.mlkem.tools.sets import POLY_BYTES, SETS, ZETA, N, ParameterSet, Q
from mupq.catalogue import Variant, schemes, variants
from mupq.library import Build
from mupq.model.image import RAM
from scripts.bounds import plan
from scripts.bounds.forms import Form, constant
from scripts.bounds.identity import Linear, Operand, Product
from scripts.bounds.matrices import Integers
from scripts.bounds.prover import Prover, Setting
from scripts.bounds.tensor import negacyclic
from scripts.bounds.transforms import Transform

_SUM, _A, _S, _BYTES, _SMALL = (RAM + 0x1_0000 * n for n in range(2, 7))
_NTT = Transform(N, Q, ZETA, N // 2)
_ONE = np.eye(N, dtype=np.int64)
_ETA2 = 2
_PIECE = 8  # the fewest values that a product takes
# Rejection sampling branches on its data, and the check of a public key is no arithmetic.
_NOT_PROVED = "mlkem_reject.S"


def proofs() -> list[plan.Proof]:
    written = (variant for variant in variants("mlkem").values() if plan.moduli(variant))
    return [proof for variant in written for proof in _proofs(variant)]


def _proofs(variant: Variant) -> list[plan.Proof]:
    files = plan.sources(variant, schemes()["mlkem"].folder)
    assembly = tuple(path for path in files if path.suffix == ".S" and path.name != _NOT_PROVED)
    build, setting = Build(variant.name, scheme="mlkem"), Setting(assembly, plan.moduli(variant))
    factor = -pow(2, -32, Q) % Q if "scaled_products" in variant.words("LIB_TRAITS") else 1

    def proof(name: str, claim: Callable[[_Kernels], str], quick: bool) -> plan.Proof:
        def run(prover: Prover) -> str:
            prover.start(plan.link(build, assembly))
            return claim(_Kernels(prover, factor))

        return plan.Proof(f"{variant.name} {name}", build, setting, run, quick)

    found = [
        proof("transforms", _Kernels.transforms, False),
        proof("products", _Kernels.products, False),
        proof("compression", _Kernels.compression, False),
        proof("decompression", _Kernels.decompression, False),
    ]
    for name, params in SETS.items():
        for step in (_Kernels.keygen, _Kernels.encryption, _Kernels.decryption):
            quick = name == "mlkem512" and step is _Kernels.encryption
            found.append(proof(f"{name} {step.__name__}", partial(step, params=params), quick))
    return found


def _compress(bits: int, x: Integers, noise: Integers | int = 0) -> Integers:
    return (((x + noise) % Q << bits + 1) + Q) // (2 * Q) % (1 << bits)


def _decompress(bits: int, sign: int, y: Integers, x: Integers | int = 0) -> Integers:
    return x + sign * (Q * y + (1 << bits - 1) >> bits)


class _Kernels:
    """`factor` is what every product carries, until the inverse or mlkem_unscale takes it off."""

    def __init__(self, prover: Prover, factor: int) -> None:
        self.prover, self.factor, self.call = prover, factor, prover.call

    def put(self, at: int, name: str, limits: tuple[int, int], left: bool = True) -> Operand:
        operand = self.prover.operand(name, *limits, count=N, left=left)
        self.prover.memory.store_fields(at, 16, operand.forms)
        return operand

    def put_allowed(self, at: int, routine: str, name: str) -> Operand:
        return self.put(at, name, self.prover.allowed(routine, name))

    def put_packed(self, at: int, name: str, bits: int) -> Operand:
        operand = self.prover.operand(name, 0, (1 << bits) - 1, count=N)
        self.prover.memory.store_fields(at, bits, operand.forms)
        return operand

    def put_small(self, name: str, eta: int) -> Operand:
        operand = self.prover.operand(name, -eta, eta, count=N, left=False)
        self.prover.memory.store_fields(_SMALL, 4, [x.plus(constant(eta)) for x in operand.forms])
        return operand

    def transform_small(self, at: int, name: str, eta: int) -> Operand:
        operand = self.put_small(name, eta)
        self.call("mlkem_ntt_small", at, _SMALL, eta)
        return operand

    def values(self, at: int = _SUM) -> list[Form]:
        return self.prover.numbers(at, 16, N)

    def claim(self, *wanted: Product | Linear) -> None:
        self.prover.congruent(self.values(), Q, wanted)

    def transforms(self) -> str:
        unscale = pow(self.factor, -1, Q)
        maps = {"mlkem_ntt": _NTT.forward, "mlkem_inverse": _NTT.inverse * unscale % Q}
        if self.factor != 1:
            maps["mlkem_unscale"] = _ONE * unscale
        for routine, matrix in maps.items():
            poly = self.put_allowed(_SUM, routine, "poly")
            self.call(routine, _SUM)
            self.claim(Linear(matrix, poly))
        for eta in sorted({params.eta1 for params in SETS.values()}):
            self.claim(Linear(_NTT.forward, self.transform_small(_SUM, "small", eta)))
        return "algorithms 9 and 10"

    def products(self) -> str:
        rule = _NTT.product(self.factor)
        for routine in ("mlkem_multiply", "mlkem_multiply_add"):
            for count in (N, _PIECE):
                a = self.put_allowed(_A, routine, "a")
                s = self.put(_S, "s", self.prover.allowed(routine, "s"), left=False)
                adds = routine.endswith("add")
                earlier = [Linear(_ONE, self.put_allowed(_SUM, routine, "sum"))] if adds else []
                for at in range(0, N, count):
                    self.call(routine, _SUM + 2 * at, _A + 2 * at, _S + 2 * at, count, at)
                self.claim(Product(a, s, rule), *earlier)
        for rank in sorted(params.rank for params in SETS.values()):
            limits = self.prover.allowed(f"mlkem_dot{rank}", "s")
            secrets = [self.put(_S + 2 * N * j, f"s{j}", limits, left=False) for j in range(rank)]
            self.claim(*(Product(a, s, rule) for a, s in self.dot(secrets)))
        return "algorithm 11"

    def dot(self, rights: list[Operand]) -> list[tuple[Operand, Operand]]:
        """Multiplies the transforms at _S by a key at an odd address, whatever its fields hold."""
        key = _BYTES + 1
        lefts = [self.put_packed(key + POLY_BYTES * j, f"key{j}", 12) for j in range(len(rights))]
        self.call(f"mlkem_dot{len(rights)}", _SUM, key, _S)
        return list(zip(lefts, rights, strict=True))

    def compression(self) -> str:
        widths = {1, *(params.du for params in SETS.values()), *(p.dv for p in SETS.values())}
        for bits in sorted(widths):
            routine = f"mlkem_compress{bits}"
            for out in (_BYTES + 1, _SUM):
                operands = [self.put_allowed(_SUM, routine, "poly")]
                operands += [self.put_small("noise", _ETA2)] * (bits > 1)
                self.call(routine, out, _SUM, _SMALL)
                fields = self.prover.numbers(out, bits, N, signed=False)
                self.prover.equal(fields, partial(_compress, bits), operands)
        poly = self.put(_SUM, "poly", (-1 << 15, (1 << 15) - 1))
        self.call("mlkem_encode12", _BYTES + 1, _SUM)
        fields = self.prover.numbers(_BYTES + 1, 12, N, signed=False)
        self.prover.equal(fields, lambda x: x % Q, [poly])
        return "Compress and ByteEncode, for every value"

    def decompression(self) -> str:
        kinds = {("", params.du) for params in SETS.values()} | {("_add", 1)}
        for kind, bits in sorted(kinds | {("_subtract", params.dv) for params in SETS.values()}):
            routine = f"mlkem_decompress{kind}{bits}"
            operands = [self.put_packed(_BYTES + 1, "fields", bits)]
            operands += [self.put_allowed(_SUM, routine, "poly")] if kind else []
            self.call(routine, _SUM, _BYTES + 1)
            function = partial(_decompress, bits, -1 if kind == "_subtract" else 1)
            self.prover.equal(self.values(), function, operands)
        return "ByteDecode and Decompress, for every value"

    def sample_vector(self, params: ParameterSet) -> list[Operand]:
        places = range(params.rank)
        return [self.transform_small(_S + 2 * N * j, f"s{j}", params.eta1) for j in places]

    def multiply_row(self, rights: list[Operand], adds: bool) -> list[tuple[Operand, Operand]]:
        lefts = []
        for j in range(len(rights)):
            lefts.append(self.put(_A, f"a{j}", (0, Q - 1)))
            routine = "mlkem_multiply_add" if j or adds else "mlkem_multiply"
            self.call(routine, _SUM, _A, _S + 2 * N * j, N, 0)
        return list(zip(lefts, rights, strict=True))

    def invert(self, pairs: list[tuple[Operand, Operand]]) -> None:
        """The left operands were given as transforms."""
        self.call("mlkem_inverse", _SUM)
        self.claim(*(Product(a, s, negacyclic(N), _NTT) for a, s in pairs))

    def keygen(self, params: ParameterSet) -> str:
        secrets = self.sample_vector(params)
        for j in range(params.rank if self.factor != 1 else 0):
            self.call("mlkem_unscale", _S + 2 * N * j)
        error = self.transform_small(_SUM, "e", params.eta1)
        pairs = self.multiply_row(secrets, adds=True)
        coefficients = _NTT.invert(self.values())
        products = (Product(a, s, negacyclic(N), _NTT) for a, s in pairs)
        self.prover.congruent(coefficients, Q, (*products, Linear(_ONE, error)))
        return "a row of A s + e"

    def encryption(self, params: ParameterSet) -> str:
        secrets = self.sample_vector(params)
        self.put_small("noise", _ETA2)
        self.invert(self.multiply_row(secrets, adds=False))
        self.call(f"mlkem_compress{params.du}", _BYTES, _SUM, _SMALL)
        self.invert(self.dot(secrets))
        self.put_packed(_BYTES, "message", 1)
        self.call("mlkem_decompress_add1", _SUM, _BYTES)
        self.call(f"mlkem_compress{params.dv}", _BYTES, _SUM, _SMALL)
        return "a row of A y, and t y"

    def decryption(self, params: ParameterSet) -> str:
        vector = []
        for j in range(params.rank):
            limits = self.prover.allowed(f"mlkem_decompress{params.du}", "poly", "out")
            vector.append(self.put(_S + 2 * N * j, f"u{j}", limits, left=False))
            self.call("mlkem_ntt", _S + 2 * N * j)
        self.invert(self.dot(vector))
        self.put_packed(_BYTES, "v", params.dv)
        self.call(f"mlkem_decompress_subtract{params.dv}", _SUM, _BYTES)
        self.call("mlkem_compress1", _BYTES, _SUM)
        return "s u"
