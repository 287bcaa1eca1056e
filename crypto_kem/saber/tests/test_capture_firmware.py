"""The capture firmware on the model of the CW308, through chipwhisperer's own protocol code."""

import random
import re
from fnmatch import fnmatch

import pytest

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import Kem
from crypto_kem.saber.tools.capture_cases import STAGES
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.errors import Failure
from mupq.library import Build
from mupq.model.board import RngFault
from scripts.capture import device, image, stages
from scripts.capture.plan import Inputs
from tests.support.capture import Bench

MAIN, LIGHT = "m4fspeed-masked", SETS["lightsaber"]
MASKED, PLAIN = stages.named(LIGHT, True), stages.named(LIGHT, False)
OTHERS = [
    pytest.param(name, params, marks=pytest.mark.whole, id=f"{name}-{params.name}")
    for name, variant in variants().items()
    for params in SETS.values()
    if variant.runs_on("m4") and (name, params) != (MAIN, LIGHT)
]


@pytest.fixture
def bench():
    return Bench(MAIN, LIGHT)


def test_the_standard_commands_and_the_identity(bench):
    assert bench.link.ask("v") == b"\3"
    listed = bench.target.get_simpleserial_commands()
    assert b"".join(one["cmd"] for one in listed) == b"vwISKCPD"
    assert bench.link.ask("I") == image.digest(bench.elf)


@pytest.mark.parametrize(("variant", "params"), [(MAIN, LIGHT), *OTHERS])
def test_every_stage_triggers_once_for_the_same_time_and_the_secret_is_right(variant, params):
    bench = Bench(variant, params)
    for stage in stages.offered(variant, params):
        times = set()
        for inputs in Inputs:
            pair = bench.vectors.of(inputs, 1)
            shares, cycles = bench.run(stage, stage.masked and inputs != 2, inputs=pair)
            assert device.joined(shares) == oracle.decaps(params, *pair), stage
            times.add(cycles.total())
        assert len(times) == 1, stage
    if variants()[variant].masked:
        shares, _ = bench.run(MASKED["whole"], cached=True)
        assert device.joined(shares) == oracle.decaps(params, bench.sk, bench.ct)


CONTENTS = [
    (PLAIN["whole"], "*fo_decaps *wipe_stack", "*masked*"),
    (PLAIN["multiply"], "*ntt* *inverse*", "*message_decode *keccak*"),
    (PLAIN["decode"], "*message_decode", "*ntt* *keccak*"),
    (PLAIN["G"], "*sha3_512 *keccak*", "*ntt* *sha3_256"),
    (PLAIN["encrypt"], "*from_coins *ntt* *message_encode", "*sha3* *copy_if"),
    (PLAIN["select"], "*copy_if", "*keccak*"),
    (PLAIN["H"], "*sha3_256 *wipe_stack", "*copy_if"),
    (MASKED["whole"], "*key_refresh *wipe_stack", "*indcpa*"),
    (MASKED["refresh"], "*add_mask", "*ntt*"),
    (MASKED["multiply"], "*_ntt32* *_intt32", "*add_mask *to_boolean"),
    (MASKED["inverse"], "*_intt32 *_intt16", "*_ntt32* *multiply* *to_boolean"),
    (MASKED["decode"], "*to_boolean", "*ntt* *keccak*"),
    (MASKED["G"], "*share_absorb *masked_keccak*", "*masked_sample *to_boolean"),
    (MASKED["sample"], "*to_arithmetic", "*keccak*"),
    (MASKED["encrypt"], "*masked_sample *compare_row *compare_message", "*conclude"),
    (MASKED["compare"], "*require_zero", "*ntt* *compare_row *conclude"),
    (MASKED["select"], "*conclude *masked_select", "*require_zero *keccak*"),
    (MASKED["H"], "*masked_keccak* *wipe_stack", "*masked_select *sha3_256"),
]


def test_each_stage_holds_what_its_name_says(bench):
    assert tuple(stage for stage, _, _ in CONTENTS) == STAGES
    for stage, present, absent in CONTENTS:
        names = [name for name in bench.run(stage)[1] if not name.startswith("__wrap_")]
        found = [p for p in f"{present} {absent}".split() if any(fnmatch(n, p) for n in names)]
        assert found == present.split(), stage


@pytest.mark.parametrize("api", ["plain", "masked", "masked-expanded"])
def test_the_library_runs_as_in_an_ordinary_link(bench, api):
    """Function by function. Only the masked calls' last steps differ, as ours keeps two shares."""
    stage = PLAIN["whole"] if api == "plain" else MASKED["whole"]
    _, cycles = bench.run(stage, cached=api == "masked-expanded")
    kem = Kem(Build(MAIN), LIGHT, api)
    ordinary = kem.decaps(bench.sk, bench.ct).run.by_function
    ours = "capture_run|window_end|hal_trigger|mask_pool_take|__wrap_.*"
    keeps_shares = r".*_masked_decaps.*|saber_wipe|\(random bytes\)" * stage.masked
    differing = (ordinary - cycles) + (cycles - ordinary)
    assert [name for name in differing if not re.fullmatch(f"{ours}|{keeps_shares}", name)] == []
    assert len(ordinary) > 15
    assert 0 < sum(n for name, n in cycles.items() if name.startswith("__wrap_")) < 200


def test_masks_on_give_fresh_shares_and_masks_off_none(bench):
    first, second, off, again = (bench.run(MASKED["H"], on)[0] for on in (1, 1, 0, 1))
    assert len({first[32:], second[32:], again[32:], bytes(32)}) == 4
    assert off == bench.run(MASKED["H"], False)[0]
    assert len({device.joined(one) for one in (first, second, off, again)}) == 1


@pytest.mark.parametrize("fault", [RngFault.STUCK, RngFault.SEED_ERROR])
def test_without_its_generator_the_board_refuses_and_recovers(bench, fault):
    bench.run(MASKED["G"])
    bench.board.defects.rng = fault
    with pytest.raises(Failure, match="'P': its random generator failed"):
        bench.link.ask("P")
    with pytest.raises(Failure, match="'D': a piece or a step"):
        bench.link.ask("D")
    assert len(bench.board.trigger.edges) == 2
    bench.board.defects.rng = None
    assert any(bench.run(MASKED["G"])[0][32:])


@pytest.mark.parametrize("stage", [PLAIN["H"], MASKED["H"]], ids=["plain", "masked"])
def test_a_damaged_key_is_refused_and_the_next_trace_is_as_ever(bench, stage):
    before = bench.run(stage)[1]
    with pytest.raises(Failure, match="the library refuses the key"):
        bench.run(stage, inputs=(b"\x55" * len(bench.sk), bench.ct))
    assert bench.run(stage)[1] == before


@pytest.mark.parametrize(
    ("letter", "data", "piece", "cause"),
    [
        ("X", b"", 0, "Invalid com"),
        ("S", b"\0", 0, "length"),
        ("D", bytes(249), 0, "length"),
        ("S", bytes([len(STAGES), 0]), 0, "no such stage"),
        ("S", b"\0\1", 0, "no such stage"),
        ("S", b"\7\4", 0, "no such stage"),
        ("K", bytes(128), 1, "missing"),
        ("K", bytes(128), 255, "missing"),
        ("K", bytes(129), 0, "length"),
        ("C", bytes(127), 0, "length"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_a_wrong_command_is_refused_and_nothing_runs_on_half_an_input(
    bench, letter, data, piece, cause
):
    bench.run(PLAIN["select"])
    with pytest.raises(Failure, match=cause):
        bench.link.ask(letter, data, piece)
    with pytest.raises(Failure, match="missing"):
        bench.link.ask("P" if letter in "KC" or "stage" in cause else "D")
    assert device.joined(bench.run(PLAIN["select"])[0]) == oracle.decaps(LIGHT, bench.sk, bench.ct)


def test_no_damaged_frame_is_obeyed(bench):
    frame = bench.frame("S", b"\1\0")
    assert bench.status(bytes(5) + frame) == 0
    statuses = set()
    for at in range(len(frame) - 1):
        for bit in range(8):
            if damaged := frame[at] ^ 1 << bit:
                statuses.add(bench.status(frame[:at] + bytes([damaged]) + frame[at + 1 :]))
        if at:
            statuses.add(bench.status(frame[:at] + b"\0"))
    assert statuses == {2, 4, 5}
    assert bench.status(b"\1" * 1000 + b"\0") == 4
    assert bench.status(frame) == 0


def test_a_piece_of_a_key_takes_the_same_time_whatever_it_holds(bench):
    times = set()
    bench.link.ask("v")
    for data in (bytes(128), b"\xff" * 128, random.Random(0).randbytes(128), b"\0\1" * 64):
        before = bench.board.profile()
        bench.link.ask("K", data)
        spent = bench.board.profile() - before
        times.add(sum(cycles for name, cycles in spent.items() if not name.startswith("hal_")))
    assert len(times) == 1 and min(times) > 128
