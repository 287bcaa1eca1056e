"""The answers of saber_self_test.c, from the oracle."""

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import SETS, ParameterSet
from scripts.tables.c_source import braces, define, for_each_set, header


def _answers(params: ParameterSet) -> list[str]:
    coins = bytes(range(96))
    pk, sk = oracle.keypair(params, coins)
    ct, accepted = oracle.encaps(params, pk, coins[:32])
    rejected = oracle.decaps(params, sk, bytes([ct[0] ^ 1]) + ct[1:])
    return [
        define("SELF_TEST_ACCEPTED", braces(accepted)),
        define("SELF_TEST_REJECTED", braces(rejected)),
    ]


def files() -> dict[str, str]:
    answers = for_each_set("SABER_RANK", {one.rank: _answers(one) for one in SETS.values()})
    return {"crypto_kem/saber/core/saber_known_answers.h": header(__name__, answers)}
