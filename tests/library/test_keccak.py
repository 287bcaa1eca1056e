"""The sponge over each Keccak backend, on the cycle model, against hashlib."""

import hashlib
import itertools
import random
from functools import cache

import pytest

from mupq.calls import checks_of
from mupq.catalogue import ROOT, read_list
from mupq.library import Build, BuildError, run_tool
from mupq.model.cores import load
from mupq.model.flash import Flash
from mupq.model.machine import PAINT
from mupq.model.traced import CODE
from mupq.model.traced import CORES as TRACED
from tests.support.builds import COMPILERS, each_compiler
from tests.support.hygiene import findings, traced
from tests.support.machines import SPONGE_BYTES, TESTS
from tests.support.tiers import case, in_one_set

FOLDER = ROOT / "common" / "keccak"
BACKENDS = sorted(path.stem for path in FOLDER.glob("*.list"))
CORES = {"armv7m": ["m4", "m3"], "armv6m": ["m0"], "portable": ["m4", "m3", "m0"]}
CORES |= {"compact": ["m4"], "ordered": ["m4"]}  # whose model is quicker to ask than the M7's
CORES |= {"aarch64": ["a72"], "helium": ["m55"], "xkcp": ["m4", "m0"]}
STAND_IN = TESTS / "xkcp" / "xkcp_stand_in.c"

KINDS = {"shake_128": 0x1F00 | 168, "shake_256": 0x1F00 | 136}
KINDS |= {"sha3_256": 0x0600 | 136, "sha3_512": 0x0600 | 72}
DIGESTS = {"sha3_256": (32, 136), "sha3_512": (64, 72)}

# Modelled cycles: one permutation, and one squeezed lane besides, in the pieces of a matrix.
CEILINGS = {
    ("armv7m", "m4"): (8_410, 28),
    ("armv7m", "m3"): (8_900, 36),
    ("aarch64", "a72"): (1_210, 5),
    ("compact", "m4"): (9_400, 28),
    ("ordered", "m7"): (4_520, 22),
    ("ordered", "m33"): (8_620, 33),
    ("helium", "m55"): (5_600, 6),
    ("armv6m", "m0"): (16_500, 56),
}

TARGETS = [(backend, core) for backend in BACKENDS for core in CORES[backend]]
each_target = pytest.mark.parametrize(("backend", "core"), TARGETS)


@pytest.fixture(autouse=True)
def xkcp_dir(monkeypatch):
    monkeypatch.setenv("XKCP_DIR", str(STAND_IN.parent))


class Sponge:
    """The sponge and one backend alone, compiled with the library's flags."""

    def __init__(self, build):
        sources = read_list(FOLDER / f"{build.keccak}.list")["LIB_SOURCES"]
        sources = [one for one in sources if "/sha3_" not in one]
        sources += [TESTS / "probes" / "keccak_probe.c"] + [STAND_IN] * (build.keccak == "xkcp")
        flags = ["-nostdlib", "-Tldscripts/bare.ld", "-Wl,-e,saber_sponge_sha3_256"]
        flags += ["-fuse-ld=lld"] * (build.compiler == "clang")
        flags += ["-Wl,-m,armelf"] * (build.compiler == "clang" and build.keccak != "aarch64")
        flags += ["-static", "-Wl,--build-id=none"] * (build.keccak == "aarch64")
        flags += [f"-Wl,--section-start=.text={CODE:#x}"] * (build.model_core in TRACED)
        flags += ["-Wl,--wrap=saber_keccak_permute"] * ("PROFILE_HASHING" in build.cflags)
        build.folder.mkdir(parents=True, exist_ok=True)
        elf = build.folder / f"sponge-{random.SystemRandom().getrandbits(32):08x}.elf"
        run_tool([*build.compile_command(), *flags, *sources, "-o", elf])
        self.machine = load(elf, build.model_core)
        elf.unlink()
        self.state, self.runs, self.trace = 0, [], False

    def call(self, name, *arguments):
        self.runs.append(self.machine.call(f"saber_{name}", *arguments, trace=self.trace))
        return self.runs[-1]

    def ask(self, name):
        return self.machine.call(f"probe_{name}").result

    def _begin(self, message, offset):
        self.machine.free_buffers()
        self.runs = []
        return self.machine.put_readonly(message, offset)

    def digest(self, name, message, offset=0):
        source, size = self._begin(message, offset), DIGESTS[name][0]
        out = self.machine.put(PAINT * size, offset)
        self.call(f"sponge_{name}", out, source, len(message))
        return self.machine.get(out, size)

    def start(self, message, offset=0, name="shake_128"):
        source = self._begin(message, offset)
        self.state = self.machine.put(PAINT * SPONGE_BYTES)
        self.call("sponge_start", self.state, KINDS[name], source, len(message))

    def check_in_pieces(self, name, message, pieces, offset=0):
        source = self._begin(message, offset)
        self.state = self.machine.put(PAINT * SPONGE_BYTES)
        self.call("sponge_open", self.state, KINDS[name])
        for size in [*pieces, len(message) - sum(pieces)]:
            self.call("sponge_absorb", self.state, source, size)
            source += size
        self.call("sponge_finish", self.state)
        reference = hashlib.new(name, message)
        expected = reference.digest() if name in DIGESTS else reference.digest(171)
        assert self.squeeze(len(expected), offset) == expected, (name, len(message), pieces, offset)

    def squeeze(self, size, offset=0):
        out = self.machine.put(PAINT * size, offset)
        self.call("sponge_squeeze", self.state, out, size)
        return self.machine.get(out, size)

    def check_digest(self, name, message, offset=0):
        expected = hashlib.new(name, message).digest()
        assert self.digest(name, message, offset) == expected, (name, len(message), offset)

    def check_shake(self, message, pieces, offset=0, name="shake_128"):
        self.start(message, offset, name)
        stream = b"".join(self.squeeze(size, offset) for size in pieces)
        expected = hashlib.new(name, message).digest(sum(pieces))
        assert stream == expected, (len(message), pieces, offset)


@cache
def sponge_for(backend, core, compiler="gcc", level="-O2", cflags=""):
    return Sponge(Build("ref", compiler, level, core=core, keccak=backend, cflags=cflags))


def message(size, seed=0):
    return random.Random(f"{size} {seed}").randbytes(size)


def lengths_round(rate):
    """Every length within a lane and a byte of none, one and two blocks."""
    return [n for edge in (0, rate, 2 * rate) for n in range(max(edge - 9, 0), edge + 10)]


def check_lengths(sponge, lengths_for):
    for name, (_, rate) in DIGESTS.items():
        for size in lengths_for(rate):
            sponge.check_digest(name, message(size))
    for name in ("shake_128", "shake_256"):
        for size in lengths_for(KINDS[name] % 256):
            sponge.check_shake(message(size), [32], name=name)


def exercise(sponge, seed=0):
    """Takes every path through the sponge. Returns each run, and whether it is a digest's."""
    runs = []
    for offset in (0, 1):
        for name in DIGESTS:
            sponge.check_digest(name, message(151, seed), offset)
            runs += [(run, True) for run in sponge.runs]
        sponge.check_shake(message(183, seed), [40, 176, 3, 130], offset)
        runs += [(run, False) for run in sponge.runs]
        sponge.check_in_pieces("shake_256", message(163, seed), [3, 24], offset)
        runs += [(run, False) for run in sponge.runs]
    return runs


def deepest(sponge):
    """The stack that SABER_SPONGE_STACK_BYTES must cover."""
    assert sponge.ask("sponge_bytes") == SPONGE_BYTES
    return max(run.stack - SPONGE_BYTES * is_digest for run, is_digest in exercise(sponge))


@each_target
@each_compiler
def test_lengths_round_the_rate(backend, core, compiler):
    check_lengths(sponge_for(backend, core, compiler), lengths_round)


@pytest.mark.whole
@each_target
@each_compiler
def test_every_length_of_three_blocks(backend, core, compiler):
    check_lengths(sponge_for(backend, core, compiler), lambda rate: range(3 * rate + 2))


@each_target
def test_a_squeeze_may_start_and_end_at_any_lane(backend, core):
    sponge = sponge_for(backend, core)
    for lanes in range(23):
        sponge.check_shake(message(32), [8 * lanes, 8 * (23 - lanes), 0, 8])
    sponge.check_shake(message(32), [416, 416, 168, 40, 320])


@each_target
def test_squeezes_of_any_size_give_one_stream(backend, core):
    sponge, generator = sponge_for(backend, core), random.Random(1)
    sponge.check_shake(b"", [0, 1, 7, 8, 151, 1, 167, 2, 7, 160, 0, 169, 7, 16])
    for _ in range(4):
        sponge.check_shake(b"", [generator.choice([1, 3, 5, 8, 13, 40, 171]) for _ in range(12)])


@each_target
@pytest.mark.parametrize("name", KINDS)
def test_absorbing_in_pieces_of_any_size(backend, core, name):
    sponge, rate = sponge_for(backend, core), KINDS[name] % 256
    sponge.check_in_pieces(name, b"", [])
    sponge.check_in_pieces(name, message(rate - 1), [0, 1, 2, 5, 8, 3, 21], offset=1)
    sponge.check_in_pieces(name, message(rate), [rate - 1], offset=2)
    sponge.check_in_pieces(name, message(3 * rate + 9), [rate, 0, 5, rate + 3], offset=3)


@pytest.mark.parametrize("name", ["shake_128", "shake_256"])
def test_a_piece_off_the_lanes_costs_little_more(name):
    sponge = sponge_for("armv7m", "m4")
    cycles = []
    for lead in (8, 3):
        sponge.check_in_pieces(name, message(1000), [lead])
        absorbing = sum(run.cycles for run in sponge.runs[:-1])
        sponge.check_shake(b"", [lead, 1000 - lead], name=name)
        cycles.append(absorbing + sum(run.cycles for run in sponge.runs))
    assert cycles[1] < 1.02 * cycles[0]


@each_target
@pytest.mark.parametrize("offset", range(1, 8))
def test_buffers_at_any_address(backend, core, offset):
    sponge = sponge_for(backend, core)
    for name in DIGESTS:
        sponge.check_digest(name, message(155), offset)
    sponge.check_shake(message(187), [104, 104, 13], offset)


@each_target
@pytest.mark.parametrize("name", DIGESTS)
def test_a_digest_may_overwrite_its_input(backend, core, name):
    sponge, data = sponge_for(backend, core), message(160)
    expected = hashlib.new(name, data).digest()
    for at in (0, 32, 96):
        buffer = sponge.machine.put(data)
        sponge.call(f"sponge_{name}", buffer + at, buffer, len(data))
        assert sponge.machine.get(buffer, len(data)) == (
            data[:at] + expected + data[at + len(expected) :]
        )


@each_target
@each_compiler
def test_no_branch_or_address_depends_on_the_data(backend, core, compiler, monkeypatch):
    sponge = sponge_for(backend, core, compiler)
    monkeypatch.setattr(sponge, "trace", True)
    for (one, _), (other, _) in zip(exercise(sponge, 1), exercise(sponge, 2), strict=True):
        assert one.trace
        assert sponge.machine.first_difference(one.trace, other.trace) is None


@pytest.mark.parametrize(
    "backend", [case(one, checked=one.startswith("armv")) for one in BACKENDS if one != "xkcp"]
)
def test_the_stack_bound_is_true_and_tight(backend):
    builds = itertools.product(CORES[backend], COMPILERS, ["-Os", "-O2", "-O3"])
    sponges = {build: sponge_for(backend, *build) for build in builds}
    depths = {build: deepest(sponge) for build, sponge in sponges.items()}
    bounds = {build: sponge.ask("stack_bound") for build, sponge in sponges.items()}
    for bound in set(bounds.values()):
        deepest_under_it = max(depths[build] for build in depths if bounds[build] == bound)
        assert 0.85 * bound * (backend != "ordered") <= deepest_under_it <= bound, depths


def test_profiling_counts_each_call_once_and_no_squeeze_permutes_early():
    sponge = sponge_for("armv7m", "m4", cflags="-DPROFILE_HASHING")

    def permutations(action, *arguments):
        before = sponge.ask("hash_cycles")
        action(*arguments)
        return sponge.ask("hash_cycles") - before

    assert permutations(sponge.check_digest, "sha3_256", message(136)) == 2
    assert permutations(sponge.check_digest, "sha3_512", message(71)) == 1
    assert permutations(sponge.start, message(200)) == 1
    sizes = [0, 160, 8, 0, 336, 1, 167, 0, 8]
    assert [permutations(sponge.squeeze, size) for size in sizes] == [0, 1, 0, 0, 2, 1, 0, 0, 1]


@pytest.mark.parametrize(("backend", "core"), CEILINGS)
@each_compiler
def test_modelled_cycles_stay_under_their_ceilings(backend, core, compiler):
    sponge = sponge_for(backend, core, compiler)
    permutation_ceiling, lane_ceiling = CEILINGS[backend, core]
    sponge.check_shake(message(32), [416] * 9)
    squeezing = sum(run.cycles for run in sponge.runs[1:])
    permutation = sponge.call("keccak_permute", sponge.state).cycles
    assert permutation <= permutation_ceiling
    assert squeezing - 23 * permutation <= lane_ceiling * 9 * 52


def test_the_aarch64_permutations_stay_under_their_ceilings_and_fit_the_cache_together():
    machine = sponge_for("aarch64", "a72").machine
    for name, count, ceiling in (("two", 2, 2_705), ("three", 3, 2_820)):
        states = [machine.put(bytes(200)) for _ in range(count)]
        assert machine.call(f"saber_keccak_permute_{name}", *states).cycles <= ceiling
    assert machine.flash_bytes <= 9_000


def test_two_states_on_helium_stay_under_their_ceiling_and_match_one_after_the_other():
    machine = sponge_for("helium", "m55").machine
    together, apart = ([machine.put(message(200, n)) for n in range(2)] for _ in range(2))
    assert machine.call("saber_keccak_permute_two", *together).cycles <= 8_100
    for one, other in zip(together, apart, strict=True):
        machine.call("saber_keccak_permute", other)
        assert machine.get(one, 200) == machine.get(other, 200)


def run_streams(sponge, seed):
    """Every call that takes four streams, of four kinds, through all lanes."""
    machine, streams, outputs = sponge.machine, [], {}
    machine.free_buffers()
    sponge.runs = []
    for number, (name, kind) in enumerate(KINDS.items()):
        data, out = message(32 + 101 * number, seed), machine.put(PAINT * 32)
        source = machine.put_readonly(data, number)
        streams.append(machine.put(PAINT * sponge.ask("stream_bytes")))
        sponge.call("stream_start", streams[-1], kind, source, 32, source + 32, len(data) - 32)
        sponge.call("stream_request", streams[-1], out, 32)
        reference = hashlib.new(name, data)
        outputs[out] = reference.digest()[:32] if name in DIGESTS else reference.digest(32)
    pointers = b"".join(one.to_bytes(sponge.ask("pointer_bytes"), "little") for one in streams)
    sponge.call("streams_run", machine.put_readonly(pointers), 4, 4)
    assert {out: machine.get(out, 32) for out in outputs} == outputs
    return sponge.runs


@each_compiler
@pytest.mark.parametrize("level", ["-Os", "-O2", "-O3"])
@pytest.mark.parametrize("backend", ["aarch64", "helium"])
def test_streams_have_equal_traces_and_keep_their_stack_bound(
    backend, compiler, level, monkeypatch
):
    sponge = sponge_for(backend, CORES[backend][0], compiler, level)
    monkeypatch.setattr(sponge, "trace", True)
    for one, other in zip(run_streams(sponge, 1), run_streams(sponge, 2), strict=True):
        assert one.trace
        assert sponge.machine.first_difference(one.trace, other.trace) is None
        assert one.stack <= sponge.ask("streams_stack_bound")


@pytest.mark.parametrize(("backend", "ceiling"), [("armv7m", 10_400), ("compact", 9_500)])
def test_the_permutation_behind_five_wait_states_stays_under_its_ceiling(backend, ceiling):
    machine = Sponge(Build("ref", keccak=backend)).machine
    machine.set_flash(Flash(5))
    assert machine.call("saber_keccak_permute", machine.put(bytes(200))).cycles <= ceiling


@pytest.mark.parametrize("backend", ["armv7m", "compact", "ordered", "armv6m", "portable"])
@each_compiler
def test_with_ram_code_the_permutation_waits_for_no_flash(backend, compiler):
    """Neither its instructions nor its constants may stay behind."""
    sponge = sponge_for(backend, "m4", compiler, cflags="-DSABER_RAM_CODE")
    sponge.check_shake(message(32), [200])
    at_once = sponge.call("keccak_permute", sponge.state).cycles
    sponge.machine.set_flash(Flash(5))
    assert sponge.call("keccak_permute", sponge.state).cycles == at_once


def test_ram_code_refuses_xkcp():
    with pytest.raises(BuildError, match="SABER_RAM_CODE cannot move your XKCP"):
        sponge_for("xkcp", "m4", cflags="-DSABER_RAM_CODE")


@pytest.mark.parametrize(("backend", "ceiling"), [("armv7m", 8_950), ("compact", 3_850)])
def test_flash_stays_under_its_ceiling(backend, ceiling):
    assert sponge_for(backend, "m4").machine.flash_bytes <= ceiling


def test_armv7m_refuses_a_smaller_core():
    with pytest.raises(BuildError, match=r"KECCAK=armv7m cannot be built: .* lacks thumb2"):
        sponge_for("armv7m", "m0")


@pytest.mark.parametrize("core", CORES["xkcp"])
@each_compiler
def test_xkcp_stack_bound_covers_our_frames_and_follows_the_setting(core, compiler):
    """With the setting at just what the stand-in takes, the rest of the bound is for our frames."""
    plain = sponge_for("xkcp", core, compiler)
    taken = plain.machine.call("KeccakP1600_Permute_24rounds", plain.machine.put(bytes(200))).stack
    exact = sponge_for("xkcp", core, compiler, cflags=f"-DSABER_XKCP_STACK_BYTES={taken}")
    assert taken < deepest(exact) <= exact.ask("stack_bound") <= taken + 160


def test_xkcp_of_an_older_release():
    sponge_for("xkcp", "m4", cflags="-DSTAND_IN_OLDER").check_digest("sha3_256", message(200))


@pytest.mark.parametrize("release", ["", "-DSTAND_IN_OLDER"])
def test_xkcp_with_a_larger_state_is_refused(release):
    with pytest.raises(BuildError, match="xkcp_state_has_at_most_200_bytes"):
        sponge_for("xkcp", "m4", cflags=f"-DSTAND_IN_LANES=26 {release}")


@pytest.mark.parametrize("folder", ["", "common"])
def test_xkcp_needs_the_folder_of_its_header(folder):
    with pytest.raises(BuildError, match=f"XKCP_DIR={folder} must name the folder"):
        Build("ref", keccak="xkcp").make(f"XKCP_DIR={folder}", "lib")


class WithStandIn(Build):
    def link(self, entries):
        return super().link(entries, [STAND_IN])


def test_a_scheme_over_xkcp_is_right_and_wipes_its_stack():
    build = in_one_set(WithStandIn("ref", keccak="xkcp"))
    checks = checks_of(build.scheme)
    calls = checks.calls_of(build, build.only, "plain")
    assert "KeccakP1600_Permute_24rounds" in calls.machine.symbols
    checks.exercise(calls)
    assert findings(traced(calls), checks.look_alikes(calls, 2)) == []
