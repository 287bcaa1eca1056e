"""Secret keys and expanded keys that are blank, written part way, or foreign."""

import random

import pytest

from crypto_kem.saber.tests.exchanges import each_set, each_variant, exchange, kem_for, succeeded
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import ERR_KEY, OK, apis
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.model.machine import PAINT, RNG, Fault
from tests.support.cuts import FILLS, cut_short, leftovers
from tests.support.machines import emptied_machine, flipped, quick_and_whole

LIGHT, ALL_CALLS = SETS["lightsaber"], "m4fspeed-masked"
each_call = pytest.mark.parametrize("api", apis(ALL_CALLS))


def is_seen(params, at, backwards):
    """The cuts that decapsulation must see."""
    z, pk = params.sk_bytes - 32, params.secret_bytes
    return (104 <= at < pk - 1 or at >= pk + 4) if backwards else at < z


@each_set
@quick_and_whole("step", 23, 1)
def test_every_cut_of_a_secret_key(params, step):
    symbol, sk = f"{params.name}_key_is_cut", exchange(params).sk
    edges = (104, params.secret_bytes + 4, *(params.sk_bytes - n for n in (64, 32)))
    places = {*range(0, len(sk), step), *(edge + n for edge in edges for n in (-1, 0, 1))}
    for fill in FILLS:
        for at in places:
            for backwards, key in enumerate(cut_short(sk, fill * len(sk), at)):
                if is_seen(params, at, backwards) or key == sk:
                    machine = emptied_machine("m4fspeed", symbol)
                    assert machine.call(symbol, machine.put_readonly(key)).result == (key != sk)


@each_call
def test_each_call_refuses_a_blank_or_cut_key(api):
    kem, known, size = kem_for(ALL_CALLS, LIGHT, api), exchange(LIGHT), LIGHT.sk_bytes
    keys = [*leftovers(known.sk, [], (0, 512, 1024, size - 64, size - 33))]
    keys += [known.sk[:-64] + fill * 32 + known.sk[-32:] for fill in FILLS]
    for key in keys:
        outcome = kem.decaps(key, known.ct)
        assert (outcome.status, outcome.outputs) == (ERR_KEY, (bytes(32),))
        assert outcome.preparation is None or outcome.preparation.result == ERR_KEY


@pytest.mark.main_variants
@each_variant
def test_the_key_check_finds_the_cuts_that_decapsulation_cannot(variant):
    kem, sk = kem_for(variant, LIGHT, extra=("check_secret_key",)), exchange(LIGHT).sk
    keys = [*leftovers(sk, [], (4, LIGHT.secret_bytes)), exchange(LIGHT, 1).sk[:416] + sk[416:]]
    for key in keys:
        assert kem.call("check_secret_key", kem.input(key)).result == ERR_KEY


@each_call
def test_a_cut_in_z_costs_no_honest_secret(api):
    """Such bytes are a key of the specification, which keypair_derand may make."""
    kem, known = kem_for(ALL_CALLS, LIGHT, api), exchange(LIGHT)
    for fill, count in zip(FILLS, (32, 17), strict=True):
        assert succeeded(kem.decaps(known.sk[:-count] + fill * count, known.ct)) == (known.ss,)


@each_call
@pytest.mark.parametrize("fill", FILLS)
def test_blank_coins_give_a_key_that_works(api, fill):
    plain = kem_for(ALL_CALLS, LIGHT, extra=("keypair_derand", "check_secret_key"))
    at_pk, at_sk = plain.output(LIGHT.pk_bytes), plain.output(LIGHT.sk_bytes)
    assert plain.call("keypair_derand", at_pk, at_sk, plain.input(fill * 96)).result == OK
    assert plain.call("check_secret_key", at_sk).result == OK
    pk, sk = plain.machine.get(at_pk, LIGHT.pk_bytes), plain.machine.get(at_sk, LIGHT.sk_bytes)
    ct, _ = oracle.encaps(LIGHT, pk, fill * 32)
    for one in (ct, flipped(ct, 0)):
        outcome = kem_for(ALL_CALLS, LIGHT, api).decaps(sk, one)
        assert succeeded(outcome) == (oracle.decaps(LIGHT, sk, one),)


def test_a_real_key_that_looks_cut_works():
    """Its z is blank, and its hash happens to end in a zero."""
    pk, sk = oracle.keypair(LIGHT, (135).to_bytes(96, "little"))
    assert sk[-33:] == bytes(33)
    ct, ss = oracle.encaps(LIGHT, pk, bytes(32))
    assert succeeded(kem_for(ALL_CALLS, LIGHT).decaps(sk, ct)) == (ss,)


class Expanded:
    """One kind of expanded key, in a buffer of its exact size."""

    def __init__(self, kind, variant="m4fspeed", params=LIGHT):
        self.kem, self.kind = kem_for(variant, params, "expanded"), kind
        rank = params.rank
        public_bytes = 40 + 1024 * rank * (rank + 1)
        self.size = public_bytes + (kind == "secret") * (40 + 1024 * rank)

    def made(self, seed=0, over=None, cycles=None):
        """The object; or what there is of it after so many cycles."""
        known, machine = exchange(self.kem.params, seed), self.kem.machine
        machine.free_buffers()
        out, limit = machine.put(over or PAINT * self.size), machine.cycle_limit
        key = self.kem.input(known.sk if self.kind == "secret" else known.pk)
        if cycles is None:
            self.run = self.kem.call(f"expand_{self.kind}", out, key)
            assert self.run.result == OK
        else:
            machine.cycle_limit = cycles
            with pytest.raises(Fault, match="no return"):
                self.kem.call(f"expand_{self.kind}", out, key)
            machine.cycle_limit = limit
        return machine.get(out, self.size)

    def use(self, content):
        """The status, and whether the outputs are all zero."""
        kem, machine = self.kem, self.kem.machine
        machine.free_buffers()
        machine.rng = random.Random(0).randbytes
        key, ct = machine.put_readonly(content), machine.put(exchange(kem.params).ct)
        outputs = {kem.output(32): 32}
        if self.kind == "secret":
            run = kem.call("decaps_expanded", *outputs, ct, key)
        else:
            run = kem.call("encaps_expanded", ct, *outputs, key, RNG | 1, 0)
            outputs[ct] = kem.params.ct_bytes
        return run.result, not any(b"".join(machine.get(*one) for one in outputs.items()))


each_kind = pytest.mark.parametrize("kind", ["public", "secret"])
REFUSED = (ERR_KEY, True)


@each_kind
def test_an_expanded_key_that_was_copied_part_way(kind):
    keys = Expanded(kind)
    new, old = keys.made(0), keys.made(1)
    used = len(new.rstrip(PAINT))
    assert keys.use(new) == keys.use(old) == (OK, False)
    places = [*range(48), *range(48, used, 331), *range(used - 12, used)]
    mixtures = [one for one in leftovers(new, [old], places) if one[:used] != new[:used]]
    assert len(mixtures) > 400
    for mixture in mixtures:
        assert keys.use(mixture) == REFUSED


@each_kind
def test_an_expansion_that_was_interrupted(kind):
    """Over the same key's object too, whose ends stay as they should be."""
    keys = Expanded(kind)
    olds, cycles = [keys.made(0), keys.made(1)], keys.run.cycles
    for old in olds:
        for tenth in range(1, 10):
            assert keys.use(keys.made(0, old, cycles * tenth // 10)) == REFUSED


@each_kind
def test_an_expanded_key_of_another_variant_set_or_kind(kind):
    made = {name: Expanded(kind, name).made() for name in variants()}
    for name in made:
        keys = Expanded(kind, name)
        assert [other for other in made if keys.use(made[other]) != REFUSED] == [name]
    other_kind = Expanded("public" if kind == "secret" else "secret").made()
    assert Expanded(kind).use(other_kind) == REFUSED
    assert Expanded(kind, params=SETS["firesaber"]).use(made["m4fspeed"]) == REFUSED


@pytest.mark.parametrize("api", ["plain", "expanded"])
def test_the_secret_may_replace_the_ciphertext(api):
    kem, known = kem_for("m4fspeed", LIGHT, api), exchange(LIGHT)
    name, key = "decaps", kem.input(known.sk)
    if api == "expanded":
        name, key = "decaps_expanded", kem.key_object("expand_secret", known.sk)[1]
    for ct in (known.ct, flipped(known.ct, 0)):
        both = kem.machine.put(ct)
        assert kem.call(name, both, both, key).result == OK
        assert kem.machine.get(both, 32) == oracle.decaps(LIGHT, known.sk, ct)
