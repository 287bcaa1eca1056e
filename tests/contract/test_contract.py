"""The contract of common/call.h, for every call that a public header declares.

Each rule gives the ways in which a call breaks it. bench.py finds the arguments, so a new call is
held to all rules as soon as it has a prototype."""

import itertools
import random
import re
from functools import cache

import pytest

from mupq.catalogue import ROOT, schemes, variants
from mupq.model.machine import PAINT
from tests.contract.bench import Bench, is_output
from tests.contract.prototypes import prototypes

OK, ERR_RNG, ERR_KEY, ERR_INPUT = 0, -1, -2, -5
STRETCH = 16
ERASED = (b"\0", b"\xff")
PAINTED = bytes.fromhex("efbeadde")
PUBLIC_RESULTS = ("pk", "ct", "sig")


def is_right(result, arguments, wanted):
    """Bytes of an object that the call does not write may be anything."""
    return result.status == OK and all(
        got == right or right == PAINT[0]
        for name, before in arguments.items()
        if isinstance(before, bytes) and wanted.after[name] != before
        for got, right in zip(result.after[name], wanted.after[name], strict=True)
    )


def is_refusal(result, arguments, *statuses, spared=()):
    """With one of these statuses, and all its outputs zero. An object is as good as zero once it
    is refused, which another rule sees to."""
    outputs = (name for name in result.after if is_output(arguments[name]) and name not in spared)
    return result.status in statuses and not any(any(result.after[name]) for name in outputs)


def null_pointers(bench, call, arguments, _):
    for one in (p for p in call.parameters if p.is_buffer or p.is_generator):
        result = bench.run(call, arguments | {one.name: None})
        is_random = one.is_generator or one.name in ("coins", "seed", "rnd")
        statuses = (ERR_INPUT, ERR_RNG) if is_random else (ERR_INPUT,)
        yield one.name, not call.has_status or is_refusal(result, arguments, *statuses)


def overlap(bench, call, arguments, wanted):
    """From the same address, and by as few bytes as alignment allows at either end."""
    for written, other in itertools.permutations(call.buffers, 2):
        if not written.is_written:
            continue
        first, second = len(arguments[written.name]), len(arguments[other.name])
        offsets = {
            (0, 0),
            (0, (first - 1) // other.alignment * other.alignment),
            ((second - 1) // written.alignment * written.alignment, 0),
        }
        for at, other_at in sorted(offsets):
            places = {written.name: at, other.name: other_at}
            result = bench.run(call, arguments, places)
            refused = is_refusal(result, arguments, ERR_INPUT, ERR_RNG, spared=places)
            if is_output(arguments[written.name]) and not other.is_written:
                kept = result.after[other.name] == arguments[other.name]
                yield places, (refused and kept) or is_right(result, arguments, wanted)
            else:
                yield places, refused


def buffers_that_touch(bench, call, arguments, wanted):
    places, end = {}, 0
    for one in call.buffers:
        places[one.name] = end + -end % one.alignment
        end = places[one.name] + len(arguments[one.name])
    if len(places) > 1:
        yield places, is_right(bench.run(call, arguments, places), arguments, wanted)


def bad_generators(bench, call, arguments, wanted):
    """In the first draw, one in the middle and the last."""
    long = [index for index, size in enumerate(wanted.draws) if size >= STRETCH]
    faults = {
        "fails": lambda good: None,
        "writes nothing": lambda good: b"",
        "starts with zeros": lambda good: bytes(STRETCH) + good[STRETCH:],
        "ends on one word": lambda good: good[:-STRETCH] + PAINTED * 4,
    }
    for index in sorted({*long[:1], *long[len(long) // 2 :][:1], *long[-1:]}):
        for name, spoil in faults.items():
            count, stream = itertools.count(), random.Random(0).randbytes

            def rng(size, count=count, stream=stream, spoil=spoil, index=index):
                return spoil(stream(size)) if next(count) == index else stream(size)

            result = bench.run(call, arguments, rng=rng)
            yield f"draw {index} {name}", is_refusal(result, arguments, ERR_RNG)


def public_key_of(call):
    """The name of a public key that the call must check; the bare algorithms need not."""
    keys = (one.name for one in call.buffers if one.name in ("pk", "n") and not one.is_written)
    return None if call.name.endswith("_derand") else next(keys, None)


def blank_public_keys(bench, call, arguments, _):
    """A seed lies at one end of a key, and polynomials in the middle."""
    if name := public_key_of(call):
        key = arguments[name]
        middle = len(key) // 2 // STRETCH * STRETCH
        cases = [*itertools.product((0, middle, len(key) - STRETCH), ERASED), (middle, PAINTED)]
        for at, fill in cases:
            blank = key[:at] + (fill * STRETCH)[:STRETCH] + key[at + STRETCH :]
            result = bench.run(call, arguments | {name: blank})
            yield f"{fill.hex()} at {at}", is_refusal(result, arguments, ERR_KEY)


def objects_copied_part_way(bench, call, arguments, wanted):
    """From either end, over fill and over another. A mixture that is accepted must work as one of
    its two parts does, as when the cut lies in bytes that the variant does not use."""
    objects = [one for one in call.buffers if one.is_opaque and not is_output(arguments[one.name])]
    for name in (one.name for one in objects):
        new, other = arguments[name], bench.good(call, seed=1)[0][name]
        used = len(new.rstrip(PAINT + b"\0"))
        for old in (other, *(fill * len(new) for fill in ERASED)):
            for at in (4, 8, 12, 40, used // 2, used - 12, used - 4):
                for mixture in {new[:at] + old[at:], old[:at] + new[at:]}:
                    if mixture[:used] not in (new[:used], other[:used]):
                        result = bench.run(call, arguments | {name: mixture})
                        refused = is_refusal(result, arguments, ERR_KEY, ERR_INPUT)
                        yield f"{name} cut at {at} over {old[:2].hex()}", refused


def run_watched(bench, call, arguments, watcher):
    """Calls `watcher` before each Keccak permutation."""
    machine = bench.machine
    entries = [at & ~1 for name, at in machine.symbols.items() if "keccak_permute" in name]
    with machine.watching(dict.fromkeys(entries, watcher)):
        return bench.run(call, arguments)


def public_outputs_in_mid_call(bench, call, arguments, wanted):
    """Such a buffer never holds a byte but the caller's, a zero, or that of the result."""
    for name in (p.name for p in call.buffers if p.is_written and p.name in PUBLIC_RESULTS):
        final, seen = wanted.after[name], set()

        def look(name=name, final=final, seen=seen):
            seen.add(bench.machine.get(bench.addresses[name], len(final)))

        run_watched(bench, call, arguments, look)
        if seen:
            pairs = (pair for content in seen for pair in zip(content, final, strict=True))
            yield name, all(byte in (right, 0, PAINT[0]) for byte, right in pairs)


def public_keys_wiped_in_mid_call(bench, call, arguments, wanted):
    if public_key_of(call) == "pk":
        for moment in (0, 12, 24):
            count = itertools.count()

            def wipe(count=count, moment=moment):
                if next(count) == moment:
                    bench.machine.memory.mem_write(bench.addresses["pk"], bytes(512))

            result = run_watched(bench, call, arguments, wipe)
            yield moment, result.status != OK or is_right(result, arguments, wanted)


# Each rule, and the kinds of scheme that it must find something to try in.
RULES = {
    null_pointers: ("kem", "sign", "core"),
    overlap: ("kem", "sign", "core"),
    buffers_that_touch: ("kem", "sign", "core"),
    bad_generators: ("kem", "sign", "core"),
    blank_public_keys: ("kem", "sign", "core"),
    objects_copied_part_way: ("kem", "sign", "core"),
    public_outputs_in_mid_call: ("kem", "sign"),
    public_keys_wiped_in_mid_call: ("kem", "sign"),
}


def fullest(scheme):
    """The variant with the most calls, and of those the M4's default."""
    default = schemes()[scheme].default_variant("m4")
    return max(variants(scheme).values(), key=lambda v: (len(v.apis), default in v.name.split("-")))


@cache
def bench_of(variant):
    return Bench(variant, variant.sets)


EVERY_VARIANT = [
    pytest.param(
        one, id=f"{scheme}-{one.name}", marks=[pytest.mark.whole] * (one != fullest(scheme))
    )
    for scheme in schemes()
    for one in variants(scheme).values()
    if one.modelled
]


@pytest.mark.evidence
@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_every_call_keeps_the_rule_on(variant, rule):
    bench, cases = bench_of(variant), []
    for call in (one for one in bench.calls if one.parameters):
        good = bench.good(call)
        assert good, (
            f"{call.name} fails on all samples: give some in its scheme's tests/contract.py"
        )
        cases += [(call.name, case, kept) for case, kept in rule(bench, call, *good)]
    assert [f"{name}: {case}" for name, case, kept in cases if not kept] == []
    assert cases or bench.scheme.kind not in RULES[rule]


@pytest.mark.parametrize("scheme", [name for name, one in schemes().items() if one.kind == "kem"])
def test_off_cortex_m_a_ciphertext_is_read_once(scheme):
    bench = bench_of(variants(scheme)[schemes()[scheme].default_variant("a72")])
    calls = [one for one in bench.calls if "_decaps" in one.name]
    for call in calls:
        arguments, wanted = bench.good(call)

        def overwrite(ct=arguments["ct"]):
            bench.machine.memory.mem_write(bench.addresses["ct"], bytes(len(ct)))

        result = run_watched(bench, call, arguments, overwrite)
        assert not any(result.after["ct"])
        assert (result.status, result.after["ss"]) == (OK, wanted.after["ss"])
    assert calls


@pytest.mark.parametrize("scheme", schemes())
def test_no_declared_call_is_missed(scheme):
    variant = fullest(scheme)
    headers = [schemes()[scheme].words("SCHEME_HEADERS")[0], *variant.words("LIB_HEADERS")]
    text = re.sub(r"/\*.*?\*/", "", "".join((ROOT / h).read_text() for h in headers), flags=re.S)
    prefixes = "|".join(["saber", *variant.sets])
    named = {one for one in re.findall(rf"\b((?:{prefixes})_\w+)\(", text) if one[-4:] != "_rng"}
    assert named == {one.name for one in prototypes(variant)}
    assert named == {one.name for one in bench_of(variant).offered}
