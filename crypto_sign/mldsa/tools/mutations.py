"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

HOME = "crypto_sign/mldsa/"
CORE = HOME + "core/mldsa_"
CALLS = (HOME + "tests/test_calls.py::test_{}").format
KERNELS = (HOME + "tests/test_kernels.py::test_{}").format
ORACLE = CALLS("keys_and_signatures_are_the_oracles[mldsa44-m4fspeed]")
HINTS = CALLS("a_hint_has_one_encoding[mldsa44]")
ROUNDING = (
    HOME + "tests/test_on_the_host.py::test_rounding_is_the_standards_for_every_value[mldsa44]"
)
NEON = HOME + "neon/mldsa_neon_"
NEON_KERNELS = (HOME + "neon/test_neon_kernels.py::test_{}").format
HYGIENE = "tests/library/test_hygiene.py::test_default_build[m4fspeed-plain-mldsa44]"

# fmt: off
MUTATIONS = [
    Mutation("key generation hashes the seed without l", CORE + "keypair.c",
             "MLDSA_SEEDBYTES + 2)", "MLDSA_SEEDBYTES + 1)", ORACLE),
    Mutation("a hint may repeat a position", CORE + "hint.c",
             "hint[at] <= hint[at - 1]", "hint[at] < hint[at - 1]", HINTS),
    Mutation("a hint's padding may be anything", CORE + "hint.c",
             "at = start; at < MLDSA_OMEGA;", "at = start; at < MLDSA_OMEGA - 1;", HINTS),
    Mutation("a hint's count may pass omega", CORE + "hint.c",
             "end > MLDSA_OMEGA)", "end > MLDSA_OMEGA + 1)", HINTS),
    Mutation("the verifier's norm accepts equality", CORE + "unpack.c",
             "-1, MLDSA_BETA + 1,", "-1, MLDSA_BETA,", ROUNDING),
    Mutation("the verifier ignores the norm", CORE + "verify.c",
             "z) >> 31) {", "z) == 1) {", CALLS("a_response_at_the_bound_is_refused_early")),
    Mutation("the signer's norm accepts equality", CORE + "round.c",
             "MLDSA_GAMMA1 + bound - 1", "MLDSA_GAMMA1 + bound", ROUNDING),
    Mutation("UseHint steps up at zero", CORE + "round.c",
             "x > (uint32_t)middle", "x >= (uint32_t)middle", ROUNDING),
    Mutation("MakeHint forgets the wrap at q - 1", CORE + "round.c",
             "(x - (nonzero >> n & 1))", "(x - (nonzero >> n | 1) % 2)", ROUNDING),
    Mutation("the comparison stops a byte short", CORE + "verify.c",
             "sig, MLDSA_COMMITMENT_BYTES);", "sig, MLDSA_COMMITMENT_BYTES - 1);",
             CALLS("the_whole_commitment_hash_is_compared")),
    Mutation("a refused signature keeps its mask", CORE + "sign.c",
             "saber_wipe(sig, MLDSA_SIG_BYTES)", "saber_wipe(sig, MLDSA_SIG_Z)",
             CALLS("too_long_a_context_is_refused")),
    Mutation("signing drops its wipe", CORE + "sign.c",
             "return saber_wipe_stack(status, request->mark);", "return status;", HYGIENE),
    Mutation("the challenge's shuffle indexes by a position", CORE + "challenge.c",
             "[NONZERO + w] |= here", "[NONZERO + from / 32] |= here", HYGIENE),
    Mutation("the range of s2 goes unchecked", CORE + "key_check.c",
             "at < MLDSA_SK_T0;", "at < MLDSA_SK_S2;",
             CALLS("each_secret_out_of_range_is_refused[mldsa44]")),
    Mutation("the matrix may hold q", HOME + "m4fspeed/mldsa_m4_uniform.S",
             "mov32 q, Q", "mov32 q, (Q + 1)",
             KERNELS("candidates_from_q_on_are_rejected_in_every_place[m4fspeed]")),
    Mutation("a left-over sum loses its sign", HOME + "m4fstack/mldsa_m4_sums.S",
             "ldrsb word1", "ldrb word1",
             KERNELS("sums_of_three_bytes_at_any_address[7-m4fstack]")),
    Mutation("neon's matrix may hold q", NEON + "reject.S",
             "b.hs 3f", "b.hi 3f",
             KERNELS("candidates_from_q_on_are_rejected_in_every_place[neon]")),
    Mutation("neon miscounts a last group with a rejection", NEON + "expand.c",
             "done += taken;", "done += taken - (kept < GROUP);",
             NEON_KERNELS("the_matrix_with_a_rejection_among_the_last_candidates[mldsa44]")),
    Mutation("neon packs a secret a little early", NEON + "expand.c",
             "if (one->done < MLDSA_N) {", "if (one->done < MLDSA_N - GROUP) {",
             NEON_KERNELS("secrets_whose_streams_differ_in_length[mldsa65-25145-blocks1]")),
    Mutation("neon's inverse leaves its sums unreduced", NEON + "ntt.S",
             "    group finish_scaling, \\g, 1\n", "",
             NEON_KERNELS("the_inverse_of_the_largest_products")),
    Mutation("neon's unpacking reads beyond its input", NEON + "fields.inc",
             "ldr t6_s, [", "ldr t6_d, [", NEON_KERNELS("unpacking[mldsa44]")),
    Mutation("neon's norms miss a vector", NEON + "fields.inc",
             "    umax \\g\\()6.4s, \\g\\()6.4s, \\g\\()7.4s\n", "",
             NEON_KERNELS("the_norms_see_one_coefficient_in_any_lane[mldsa44]")),
    Mutation("neon's UseHint steps up at zero", NEON + "round.S",
             "each_from cmge", "each_from cmgt",
             NEON_KERNELS("decompose_and_use_hint_at_every_step[mldsa65]")),
    Mutation("neon's MakeHint leaves the step early", NEON + "round.S",
             "each_pair cmhi", "each_pair cmhs",
             NEON_KERNELS("make_hint_at_both_ends_of_a_step[mldsa44]")),
    Mutation("neon's kernels keep the caller's vectors changed", HOME + "neon/mldsa_neon.inc",
             "    restore_vectors\n", "", KERNELS("transforms_and_their_products[neon]")),
]
