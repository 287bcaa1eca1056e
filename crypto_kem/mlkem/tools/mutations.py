"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

HOME = "crypto_kem/mlkem/"
FO, PKE = HOME + "core/mlkem_fo.c", HOME + "core/mlkem_pke.h"
CALLS = (HOME + "tests/test_calls.py::test_{}").format
KERNELS = (HOME + "tests/test_kernels.py::test_{}").format
FLIPS = CALLS("a_flipped_bit_gives_the_exact_rejection_secret[151-mlkem512-m4fspeed]")
NEON = HOME + "neon/mlkem_neon_"
NEON_KERNELS = (HOME + "neon/test_neon_kernels.py::test_{}").format
HYGIENE = "tests/library/test_hygiene.py::test_default_build[m4fspeed-plain-mlkem512]"

# fmt: off
MUTATIONS = [
    Mutation("key generation hashes d without k, as the draft did", FO,
             "work.seeds, MLKEM_RANK, 1)", "work.seeds, 0, 0)",
             CALLS("exchanges_at_every_alignment[4-mlkem512-m4fspeed]")),
    Mutation("the comparison forgets v", PKE,
             "difference |= saber_difference", "difference = saber_difference", FLIPS),
    Mutation("the comparison stops short in each row", PKE,
             "own, MLKEM_U_BYTES)", "own, MLKEM_U_BYTES - 1)", FLIPS),
    Mutation("encapsulation skips the modulus check", FO,
             "drawn ? fo_check_public_key(pk)", "drawn ? MLKEM_OK",
             CALLS("a_value_of_q_is_refused[mlkem512-m4fspeed]")),
    Mutation("erased flash does not count as blank", FO,
             "fill = 0U - (first >> 31)", "fill = 0U",
             CALLS("blank_and_half_written_keys_are_refused[erased-mlkem512-m4fspeed]")),
    Mutation("decapsulation drops its wipe", HOME + "core/mlkem_calls.c",
             "return saber_wipe_stack(status, mark);", "return status;", HYGIENE),
    Mutation("the wipe ignores the samplers' frames", HOME + "stream/mlkem_steps.h",
             "return saber_deeper(sampler->mark, mark);", "return (void)sampler, mark;", HYGIENE),
    Mutation("rejection keeps q itself", HOME + "thumb2/mlkem_reject.S",
             "it lo\n    strhlo", "it ls\n    strhls",
             KERNELS("rejection_keeps_just_the_values_below_q[m4fspeed]")),
    Mutation("the inverse leaves its first sum unreduced", HOME + "thumb2/mlkem_inverse.S",
             "    multiply_column x0, w\n", "", KERNELS("the_inverse[m4fspeed]")),
    Mutation("compression on M3 drops its second multiply", HOME + "m3speed/mlkem_compression.inc",
             "bits > 5", "bits > 11", KERNELS("compression_of_every_value[11-m3speed]")),
    Mutation("neon stops after three blocks", NEON + "matrix.c",
             "while (kept < MLKEM_N)", "while (kept < MLKEM_N / 2)",
             CALLS("neon_takes_a_fourth_block_for_any_entry[mlkem512]")),
    Mutation("neon leaves the last noise unfinished", NEON + "matrix.c",
             "last ? listed : batch", "batch",
             CALLS("exchanges_at_every_alignment[4-mlkem768-neon]")),
    Mutation("neon's rejection keeps q itself", NEON + "reject.S",
             "cmhi u", "cmhs u", NEON_KERNELS("rejection_with_every_mask_in_every_vector")),
    Mutation("neon's compression truncates its correction", NEON + "encode.S",
             "each srsra", "each ssra", NEON_KERNELS("compression_of_every_value[10]")),
    Mutation("neon's inverse leaves a product unreduced", NEON + "inverse.S",
             "    group finish_scaling, \\g, 4\n", "", NEON_KERNELS("the_inverse")),
    Mutation("neon's transforms keep the caller's vectors changed", NEON + "layers.inc",
             "    restore_vectors\n", "", NEON_KERNELS("the_transform")),
]
