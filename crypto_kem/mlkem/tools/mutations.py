"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

HOME = "crypto_kem/mlkem/"
FO, PKE = HOME + "core/mlkem_fo.c", HOME + "core/mlkem_pke.h"
CALLS = (HOME + "tests/test_calls.py::test_{}").format
KERNELS = (HOME + "tests/test_kernels.py::test_{}").format
KEYS = (HOME + "tests/test_key_checks.py::test_{}").format
PROPERTIES = (HOME + "tests/test_properties.py::test_{}").format
REJECTION = (HOME + "tests/test_rejection.py::test_{}").format
FLIPS = REJECTION("every_bit_of_a_word_and_the_ends_of_each_row[plain-mlkem768-m4fspeed]")
CHECK = HOME + "core/mlkem_key_check."
CLAUSES = KEYS("each_clause_for_a_secret_key[mlkem768-m4fspeed]")
M0 = HOME + "m0/mlkem_m0_"
NEON = HOME + "neon/mlkem_neon_"
HELIUM = HOME + "helium/mlkem_helium_"
VECTORS = (HOME + "tests/test_vector_kernels.py::test_{}").format
HYGIENE = "tests/library/test_hygiene.py::test_default_build[m4fspeed-plain-mlkem512]"
MASKED = HOME + "masked/mlkem_masked_"
MASKED_KEM = (HOME + "masked/test_masked_kem.py::test_{}").format
GADGETS = (HOME + "masked/test_masked_gadgets.py::test_{}").format
LEAKAGE = (HOME + "masked/test_masked_leakage.py::test_{}").format
GADGET_LEAKS = LEAKAGE("a_gadget_leaks_with_the_masks_off_alone[{}]").format
BEYOND_ETA = MASKED_KEM("the_check_finds_one_coefficient_beyond_eta[mlkem768]")

# fmt: off
MUTATIONS = [
    Mutation("key generation hashes d without k, as the draft did", FO,
             "work.seeds, MLKEM_RANK, 1)", "work.seeds, 0, 0)",
             CALLS("exchanges_at_every_alignment[4-mlkem512-m4fspeed]")),
    Mutation("the comparison forgets v", PKE,
             "difference |= saber_difference", "difference = saber_difference", FLIPS),
    Mutation("the comparison stops short in each row", PKE,
             "own, MLKEM_U_BYTES)", "own, MLKEM_U_BYTES - 1)", FLIPS),
    Mutation("the verdict drops the comparison's top bit", FO,
             "MLKEM_SEED_BYTES, difference)", "MLKEM_SEED_BYTES, difference & INT32_MAX)", FLIPS),
    Mutation("off Cortex-M the ciphertext is read twice", FO, "    ct = copy;\n", "",
             REJECTION("a_forgery_that_turns_honest_in_mid_call_stays_one_on_aarch64[plain]")),
    Mutation("z is not the second half of the draw", FO,
             "sk + MLKEM_SK_Z, work.seeds + MLKEM_SEED_BYTES", "sk + MLKEM_SK_Z, work.seeds",
             PROPERTIES("every_bit_that_is_drawn_is_used")),
    Mutation("encapsulation skips the modulus check", FO, "!vector_beyond_q(pk) && ", "",
             KEYS("each_clause_for_a_public_key[mlkem768-m4fspeed]")),
    Mutation("encapsulation does not look at the key again", FO,
             "MLKEM_PK_BYTES) && !refuses_as_blank(pk, call)", "MLKEM_PK_BYTES)",
             KEYS("a_stretch_of_a_public_key_wiped_in_mid_call_is_refused")),
    Mutation("decapsulation does not look at the key again", FO,
             "changed(ends ^ key_ends(sk, MLKEM_SK_BYTES))", "changed(ends & 0)",
             KEYS("a_key_that_changes_in_mid_call_is_refused[wiped-secret-plain]")),
    Mutation("decapsulation lets the sum of s be one too large", CHECK + "h",
             "MLKEM_RANK * MLKEM_ETA1)", "MLKEM_RANK * MLKEM_ETA1 + 1)", CLAUSES),
    Mutation("only the first polynomial of s may not be zero", CHECK + "h",
             "sk + j * MLKEM_POLY_BYTES, SABER", "sk, SABER", CLAUSES),
    Mutation("the key's check forgets s", CHECK + "c",
             "subtract_and_invert(sum, sk + i * MLKEM_POLY_BYTES);", "", CLAUSES),
    Mutation("the key's check forgets the range of s", CHECK + "c",
             " | vector_beyond_q(sk)", "", CLAUSES),
    Mutation("the key's check forgets the public key", CHECK + "c",
             " || public_key_is_bad(pk)", "", CLAUSES),
    Mutation("a block without a value ends the entry", HOME + "stream/mlkem_matrix.c",
             "(uint16_t)(first + count)", "(uint16_t)(count ? first + count : MLKEM_N)",
             PROPERTIES("long_runs_of_rejections_in_the_matrix")),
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
    Mutation("m0's rejection keeps q itself", M0 + "reject.S", "bhs 2f", "bhi 2f",
             KERNELS("rejection_keeps_just_the_values_below_q[m0]")),
    Mutation("m0's inverse takes signed halfwords for lanes", M0 + "inverse.S",
             "    convert eors, subs\n", "", KERNELS("the_inverse[m0]")),
    Mutation("m0's inverse leaves its first sum unreduced", M0 + "inverse.S",
             "    reduce_sum LANE_ONE\n", "", KERNELS("the_inverse[m0]")),
    Mutation("m0's transform has no bias", M0 + "forward.S",
             "outer_pass first_layers", "outer_pass two_layers", KERNELS("the_transform[m0]")),
    Mutation("neon stops after three blocks", NEON + "matrix.c",
             "while (kept < MLKEM_N)", "while (kept < MLKEM_N / 2)",
             CALLS("paired_streams_take_a_fourth_block_for_any_entry[mlkem512-neon]")),
    Mutation("neon leaves the last noise unfinished", NEON + "matrix.c",
             "last ? listed : batch", "batch",
             CALLS("exchanges_at_every_alignment[4-mlkem768-neon]")),
    Mutation("neon's rejection keeps q itself", NEON + "reject.S",
             "cmhi u", "cmhs u", VECTORS("neon_rejects_with_every_mask_in_every_vector")),
    Mutation("neon's compression truncates its correction", NEON + "encode.S",
             "each srsra", "each ssra", VECTORS("compression_of_every_value[10-neon]")),
    Mutation("neon's inverse leaves a product unreduced", NEON + "inverse.S",
             "    group finish_scaling, \\g, 4\n", "", VECTORS("the_inverse[neon]")),
    Mutation("neon's transforms keep the caller's vectors changed", "common/arch/aarch64/neon.inc",
             "    callers_vectors restore_pair\n", "", VECTORS("the_transform[neon]")),
    Mutation("helium stops after three blocks", HELIUM + "sampler.c",
             "slot->kept < MLKEM_N)", "slot->kept < MLKEM_N / 2)",
             CALLS("paired_streams_take_a_fourth_block_for_any_entry[mlkem512-helium]")),
    Mutation("helium reads a later round's block early", HELIUM + "sampler.c",
             "slot->unread && is_due(slot, round)", "slot->unread",
             CALLS("exchanges_at_every_alignment[4-mlkem512-helium]")),
    Mutation("helium's steps claim too little stack", HOME + "helium/mlkem_steps.h",
             "STACK_BYTES - 32)", "STACK_BYTES - 768)", HYGIENE.replace("m4fspeed", "helium")),
    Mutation("helium's rejection keeps q itself", HELIUM + "reject.S",
             "lt, values, modulus", "le, values, modulus",
             VECTORS("helium_rejects_with_every_mask_in_every_vector")),
    Mutation("helium's rejection stores beyond the entry", HELIUM + "reject.S",
             "lt, places, room", "le, places, room", VECTORS("helium_fills_an_entry_and_no_more")),
    Mutation("helium's compression truncates its correction", HELIUM + "encode.S",
             "vrshr.s16", "vshr.s16", VECTORS("compression_of_every_value[10-helium]")),
    Mutation("helium's inverse leaves its last product unreduced", HELIUM + "inverse.S",
             "w1\n    vmla.s16 vy, h, minus_q\n", "w1\n", VECTORS("the_inverse[helium]")),
    Mutation("masks: v is not compared", MASKED + "pke.c",
             "masked_compare_v(ct, &work->sum, &work->scratch.round);", "",
             MASKED_KEM("the_lowest_bit_of_every_part_of_the_ciphertext_counts[255-mlkem512]")),
    Mutation("masks: v has 16 planes in every set", MASKED + "round.c", "(12 + MLKEM_DV)", "16",
             GADGETS("the_planes_suffice_for_every_sharing_and_one_fewer_would_not[mlkem1024]")),
    Mutation("masks: the check takes seven values for five", MASKED + "round.c",
             "centre += 2", "centre += 3", BEYOND_ETA),
    Mutation("masks: the check forgets s", MASKED + "pke.c",
             "left[row].values[n] = 1;", "left[row].values[n] = 0;", BEYOND_ETA),
    Mutation("masks: import does not look at the key again", MASKED + "key.c",
             "ends ^ key_ends(sk, MLKEM_SK_BYTES)", "ends & 0",
             MASKED_KEM("a_key_that_is_wiped_during_its_import_is_refused")),
    Mutation("masks: the borrows of two words meet in the GE flags", MASKED + "numbers.S",
             "usub8 t, out, out", "flush_alu out", GADGET_LEAKS("to-arithmetic")),
    Mutation("masks: the numbers' top bit has no mask", MASKED + "noise.c",
             "scratch->fresh.planes[1]", "scratch->fresh.planes[0]", GADGET_LEAKS("noise-2")),
    Mutation("masks: y starts without masks", MASKED + "pke.c",
             "    mlkem_share_scale(y0, y1,",
             "    saber_share_clear(y1, 512);\n    mlkem_share_scale(y0, y1,",
             LEAKAGE("a_whole_call[cached-ciphertext]")),
]
