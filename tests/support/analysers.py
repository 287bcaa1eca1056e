"""Frama-C's Eva and libFuzzer, as every scheme runs them."""

import re

from mupq.library import run_tool

FUZZING = "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"


def eva(variant, endings, probe, flags):
    """Analyses `probe` with those sources of a variant that have one of the endings.

    Gives the number of alarms, and the log.
    """
    listed = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    sources = [source for source in listed if source.endswith(endings)]
    assert len(sources) == len(endings)
    flags = [*(f"-I{folder}" for folder in variant.words("LIB_INCLUDES")), *flags]
    command = ["frama-c", "-machdep", "gcc_x86_32", f"-cpp-extra-args={' '.join(flags)}"]
    command += ["-warn-invalid-pointer", "-eva", "-eva-no-show-progress", "-eva-no-results"]
    command += ["-eva-min-loop-unroll", "2000", "-eva-slevel", "10"]
    log = run_tool([*command, "-metrics", "-metrics-eva-cover", probe, *sources])
    return int(re.search(r"(\d+) alarms? generated", log)[1]), log


def assert_clean_and_whole(alarms, log):
    assert alarms == 0, log
    assert "NON TERMINATING" not in log and "[kernel] Warning" not in log, log
    assert re.search(r"(\d+) statements reached \(out of \1\)", log), log
    assert not re.search(r"<\S+\.c>:", log), "a function of a .c file is not reached:\n" + log


def fuzzer_arguments(runs, folder):
    # libFuzzer reads the peak resident size, which it inherits from pytest: cap malloc instead.
    memory = ["-rss_limit_mb=0", "-malloc_limit_mb=256"]
    return [f"-runs={runs}", "-seed=1", "-len_control=0", f"-artifact_prefix={folder}/", *memory]
