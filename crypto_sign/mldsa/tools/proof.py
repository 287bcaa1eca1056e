"""Proves ML-DSA's assembly against FIPS 204, for all inputs that its headers allow.

Each kernel is the standard's function. Called in the core's order, each also meets the next one's
bounds, and together they give the ring's product. docs/security/proof.md has the method.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from crypto_sign.mldsa.tools.sets import SETS, ZETA, D, N, Q
from mupq.catalogue import Variant, schemes, variants
from mupq.library import Build
from mupq.model.image import RAM
from scripts.bounds import plan
from scripts.bounds.forms import Form, ProofError
from scripts.bounds.identity import Linear, Operand, Product
from scripts.bounds.prover import Prover, Setting
from scripts.bounds.tensor import negacyclic
from scripts.bounds.transforms import Transform

_OUT, _A, _B, _SUMS = (RAM + 0x1_0000 * n for n in range(2, 6))
_POLY, _SUM_BITS = 4 * N, 24
_NTT = Transform(N, Q, ZETA, N)
_FACTOR = pow(2, -32, Q)  # what every product carries, until the inverse takes it off
_PIECES = (55, 8, 1, 7, 185)  # whole turns of the loop, and what a rejection leaves over
# Rejection sampling is steered by its data. The rounding passes are tested for every value instead.
# Verifying twice has no arithmetic of its own.
_NOT_PROVED = ("_uniform", "_reject", "_unpack", "_round", "_challenge", "_twice")


def proofs() -> list[plan.Proof]:
    written = (one for one in variants("mldsa").values() if one.core != "any")
    return [proof for variant in written for proof in _proofs(variant)]


def _proofs(variant: Variant) -> list[plan.Proof]:
    files = plan.sources(variant, schemes()["mldsa"].folder)
    assembly = tuple(p for p in files if p.suffix == ".S" and not p.stem.endswith(_NOT_PROVED))
    estimates = "estimates" in variant.words("LIB_TRAITS")
    build = Build(variant.name, scheme="mldsa")
    setting = Setting(assembly, plan.moduli(variant), estimates=estimates)

    def proof(name: str, claim: Callable[[_Kernels], str], quick: bool = False) -> plan.Proof:
        run = partial(_run, build, assembly, claim)
        return plan.Proof(f"{variant.name} {name}", build, setting, run, quick)

    defines = variant.words("LIB_DEFINES")
    by_columns, own = "MLDSA_BY_ROWS=0" in defines, []
    if not by_columns:
        counts = sorted({one.columns + more for one in SETS.values() for more in (0, 1)})
        own += [proof(f"row of {n}", partial(_Kernels.row, count=n)) for n in counts]
    if "MLDSA_WITHOUT_SUMS=1" not in defines:  # by rows, `verify_small` uses them
        own += [proof("sums", _Kernels.sums, quick=by_columns), proof("columns", _Kernels.columns)]
    return [
        proof("transforms", _Kernels.transforms, quick=not variant.name.endswith("stack")),
        proof("challenge", _Kernels.challenge),
        *own,
    ]


def _run(
    build: Build, assembly: tuple[Path, ...], claim: Callable[[_Kernels], str], prover: Prover
) -> str:
    prover.start(plan.link(build, assembly))
    return claim(_Kernels(prover))


class _Kernels:
    def __init__(self, prover: Prover) -> None:
        self.prover, self.call = prover, prover.call

    def put(self, at: int, name: str, limits: tuple[int, int], left: bool = True) -> Operand:
        operand = self.prover.operand(name, *limits, count=N, left=left)
        self.prover.memory.store_fields(at, 32, operand.forms)
        return operand

    def transform(self, at: int, name: str, most: int = Q, left: bool = False) -> Operand:
        operand = self.put(at, name, (-most, most), left)
        self.call("mldsa_ntt", at)
        return operand

    def values(self) -> list[Form]:
        return self.prover.numbers(_OUT, 32, N)

    def invert(self, *wanted: Product) -> None:
        """The core counts on 3q/4: its rounding adds q once, and small products are exact."""
        self.call("mldsa_inverse_ntt", _OUT)
        self.prover.congruent(self.values(), Q, wanted)
        if (most := max(form.size for form in self.values())) >= 3 * Q // 4:
            raise ProofError(f"the inverse gives up to {most:,}, which is not below 3q/4")

    def transforms(self) -> str:
        maps = {"mldsa_ntt": _NTT.forward, "mldsa_inverse_ntt": _NTT.inverse * (2**32 % Q) % Q}
        for routine, matrix in maps.items():
            poly = self.put(_OUT, "poly", self.prover.allowed(routine, "poly"))
            self.call(routine, _OUT)
            self.prover.congruent(self.values(), Q, (Linear(matrix, poly),))
        return "algorithms 41 and 42"

    def challenge(self) -> str:
        """In place, as c t0 is. The secrets and their pairs are smaller than t0."""
        t0, c = self.transform(_OUT, "t0", 1 << D - 1, left=True), self.transform(_B, "c", 1)
        self.call("mldsa_multiply", _OUT, _OUT, _B)
        self.invert(Product(t0, c, negacyclic(N)))
        return "the ring's product, within 3q/4"

    def row(self, count: int) -> str:
        limits = self.prover.allowed(f"mldsa_dot{count}", "a")
        entries = [self.put(_A + _POLY * j, f"a{j}", limits) for j in range(count)]
        vector = [self.transform(_B + _POLY * j, f"y{j}") for j in range(count)]
        self.call(f"mldsa_dot{count}", _OUT, _A, _B)
        pairs = zip(entries, vector, strict=True)
        self.invert(*(Product(a, y, negacyclic(N), _NTT) for a, y in pairs))
        return "a row of A y, within 3q/4"

    def add_products(self) -> list[Form]:
        at = 0
        for count in _PIECES:
            self.call("mldsa_multiply_add24", _SUMS + 3 * at, _A + 4 * at, _B + 4 * at, count)
            at += count
        return self.prover.numbers(_SUMS, _SUM_BITS, N)

    def sums(self) -> str:
        """By induction, this holds a row of any length."""
        most = 1 << _SUM_BITS - 1
        earlier = self.prover.operand("sums", -most, most - 1, count=N)
        self.prover.memory.store_fields(_SUMS, _SUM_BITS, earlier.forms)
        a = self.put(_A, "a", self.prover.allowed("mldsa_multiply_add24", "a"))
        b = self.put(_B, "b", self.prover.allowed("mldsa_multiply_add24", "b"), left=False)
        wanted = Linear(np.eye(N, dtype=np.int64), earlier), Product(a, b, _NTT.product(_FACTOR))
        sums = self.add_products()
        self.prover.congruent(sums, Q, wanted)
        if max(form.size for form in sums) > self.prover.allowed("mldsa_inverse_ntt", "poly")[1]:
            raise ProofError("a sum may be too large for the inverse")
        return "any sum of 24 bits gains its product, and suits the inverse"

    def columns(self) -> str:
        """As verifying starts: a product shrinks to 24 bits, and a column is added."""
        t1, c = self.transform(_OUT, "t1", left=True), self.transform(_B, "c", 1)
        self.call("mldsa_multiply", _OUT, _OUT, _B)
        self.prover.memory.store_fields(_SUMS, _SUM_BITS, self.values())
        a, z = self.put(_A, "a", (0, Q - 1)), self.transform(_B, "z")
        self.prover.memory.store_fields(_OUT, 32, self.add_products())
        self.invert(Product(t1, c, negacyclic(N)), Product(a, z, negacyclic(N), _NTT))
        return "c t1 + a z, within 3q/4"
