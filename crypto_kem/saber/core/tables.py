"""The answers of self_test.c, from the oracle."""

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import SETS
from scripts.tables.gnu_as import notice


def _macro(name: str, data: bytes) -> str:
    rows = (", ".join(f"0x{byte:02x}" for byte in data[at : at + 16]) for at in (0, 16))
    return f"#define SELF_TEST_{name} {{ \\\n    " + ", \\\n    ".join(rows) + "}"


def files() -> dict[str, str]:
    lines = [notice(__name__), "/* clang-format off */"]
    for params in SETS.values():
        coins = bytes(range(96))
        pk, sk = oracle.keypair(params, coins)
        ct, accepted = oracle.encaps(params, pk, coins[:32])
        rejected = oracle.decaps(params, sk, bytes([ct[0] ^ 1]) + ct[1:])
        lines += [f"#if SABER_RANK == {params.rank}", _macro("ACCEPTED", accepted)]
        lines += [_macro("REJECTED", rejected), "#endif"]
    return {"crypto_kem/saber/core/self_test_answers.h": "\n".join(lines) + "\n"}
