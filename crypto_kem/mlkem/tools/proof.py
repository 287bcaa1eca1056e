"""Proves ML-KEM's assembly against FIPS 203, for all inputs that its headers allow.

Each kernel is the standard's function. Called in the order of mlkem_steps.h, each also meets the
next one's bounds, and together they give the ring's product. docs/security/proof.md has the method.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from pathlib import Path

from crypto_kem.mlkem.helium.claims import HeliumClaims
from crypto_kem.mlkem.masked.claims import MaskedClaims
from crypto_kem.mlkem.neon.claims import NeonClaims
from crypto_kem.mlkem.stream.claims import StreamClaims
from crypto_kem.mlkem.tools.claims import Claims
from crypto_kem.mlkem.tools.sets import SETS, Q
from mupq.catalogue import Variant, schemes, variants
from mupq.library import Build
from scripts.bounds import plan
from scripts.bounds.prover import Prover, Setting

# Rejection sampling is steered by its data. Neither the check of a public key nor the counting of
# the noise's bits is arithmetic, nor are the gadgets of masking that move bits.
_NOT_PROVED = ("_reject", "_noise", "_slice", "_digits", "_numbers", "_boolean", "_zero")
_CLAIMS: dict[str, type[Claims]] = {
    "neon": NeonClaims,
    "helium": HeliumClaims,
    "m4fspeed-masked": MaskedClaims,
}


def proofs() -> list[plan.Proof]:
    written = (variant for variant in variants("mlkem").values() if plan.moduli(variant))
    return [proof for variant in written for proof in _proofs(variant)]


def _run(
    variant: Variant, assembly: tuple[Path, ...], claim: Callable[[Claims], str], prover: Prover
) -> str:
    prover.start(plan.link(Build(variant.name, scheme="mlkem"), assembly))
    factor = -pow(2, -32, Q) % Q if "scaled_products" in variant.words("LIB_TRAITS") else 1
    return claim(_CLAIMS.get(variant.name, StreamClaims)(prover, factor))


def _proofs(variant: Variant) -> list[plan.Proof]:
    files = plan.sources(variant, schemes()["mlkem"].folder)
    assembly = tuple(p for p in files if p.suffix == ".S" and not p.stem.endswith(_NOT_PROVED))
    build, setting = Build(variant.name, scheme="mlkem"), Setting(assembly, plan.moduli(variant))
    kernels = ["transforms", "products", "compression", "decompression"]
    steps, quick = ["keygen", "encryption", "decryption"], "mlkem512 encryption"
    if variant.masked:
        kernels, quick = [*kernels, "refresh", "passes"], "refresh"
        steps = ["products_of_shares"]
    claims = {name: methodcaller(name) for name in kernels}
    for name, params in SETS.items():
        for step in steps:
            claims[f"{name} {step}"] = methodcaller(step, params)
    return [
        plan.Proof(
            f"{variant.name} {name}",
            build,
            setting,
            partial(_run, variant, assembly, claim),
            quick=name == quick,
        )
        for name, claim in claims.items()
    ]
