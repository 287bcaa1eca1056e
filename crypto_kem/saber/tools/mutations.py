"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

CORE, FAST = "crypto_kem/saber/core/", "crypto_kem/saber/m4fspeed/m4fspeed_"
OWN, LIBRARY = "crypto_kem/saber/tests/", "tests/library/"
EXCHANGE = (OWN + "test_kem.py::test_exchange_at_every_alignment[{}-plain-saber]").format
WORST_CASES = (OWN + "test_arith.py::test_worst_cases_are_exact[{}-STRATEGY_{}-saber]").format
KEM = (OWN + "test_kem.py::test_{}[m4fspeed-{}saber]").format
HYGIENE = (LIBRARY + "test_hygiene.py::test_default_build[{}-plain-saber]").format
FLIPS = (
    OWN + "test_agreement.py::test_a_flipped_byte_gives_the_exact_rejection_secret[37-{}-saber]"
).format
CORRUPT = KEM("a_corrupt_key_is_refused", "plain-")
DAMAGED = (OWN + "test_damaged_keys.py::test_{}").format
MASKED = "crypto_kem/saber/masked/masked_"
MASKED_KEY = "crypto_kem/saber/masked/test_masked_key.py::test_{}".format

# fmt: off
MUTATIONS = [
    Mutation("a twiddle is off by one", FAST + "tables.S",
             "-6590201,", "-6590200,", EXCHANGE("m4fspeed")),
    Mutation("the matrix is not centred", "crypto_kem/saber/m3speed/ntt16_split.S",
             "sbfx hi, window1", "ubfx hi, window1", WORST_CASES("m3speed", "A")),
    Mutation("the last reduction floors, as unsigned centring does", FAST + "inverse.S",
             "smmulr t, \\x, \\x_q", "smmul t, \\x, \\x_q", WORST_CASES("m4fspeed", "A")),
    Mutation("the CRT reads a residue as unsigned", "crypto_kem/saber/m3speed/ntt16_crt.S",
             "ldrsh y_lo", "ldrh y_lo", WORST_CASES("m3speed", "A")),
    Mutation("Toom-Cook divides by 3 where it needs 9", "crypto_kem/saber/ref/toom_cook.c",
             "* INVERSE_9;", "* INVERSE_3;",
             WORST_CASES("ref", "D")),
    Mutation("h2 lacks h1", CORE + "params.h",
             "SABER_ET - 1)) + SABER_H1)", "SABER_ET - 1)))",
             KEM("inner_decryption_of_extreme_ciphertexts", "")),
    Mutation("h1 is off by one", CORE + "message.c",
             "compress(in, SABER_H1)", "compress(in, SABER_H1 - 1)", EXCHANGE("m4fspeed")),
    Mutation("SHAKE is padded as SHA-3", "common/keccak/sponge.h",
             "168U | 0x1fU", "168U | 0x06U", EXCHANGE("m4fspeed")),
    Mutation("the comparison skips a byte in sixteen", "common/bytes.c",
             "(load32(a + 4) ^ load32(b + 4))", "(load32(a + 4) ^ load32(b + 4)) << 8",
             FLIPS("m4fspeed")),
    Mutation("the comparison heeds the last row alone", CORE + "sink.h",
             "difference |=", "difference =", FLIPS("m4fspeed")),
    Mutation("rejection takes half of z", CORE + "fo.c",
             "key->z, SABER_SEED_BYTES,", "key->z, SABER_SEED_BYTES / 2,", FLIPS("m4fspeed")),
    Mutation("the range check compares unsigned", CORE + "secret_key.c",
             "nibbles >> 3 & EACH_NIBBLE(1)", "0", EXCHANGE("m4fspeed")),
    Mutation("the range check allows one more", CORE + "secret_key.c",
             "7 - SABER_MU / 2", "6 - SABER_MU / 2", CORRUPT),
    Mutation("the range check misses the top bit", CORE + "secret_key.c",
             "BOTH(0x0ff8)", "BOTH(0x07f8)", CORRUPT),
    Mutation("the key check skips half of the hash", CORE + "key_check.c",
             "SABER_PK_BYTES, sizeof hash)", "SABER_PK_BYTES, 16)",
             KEM("derand_calls_and_the_key_check", "")),
    Mutation("a failing generator goes unnoticed", CORE + "fo.c",
             "SABER_SEED_BYTES) == 0", "SABER_SEED_BYTES) >= 0",
             KEM("a_failing_generator_gives_an_error_and_zeroes", "")),
    Mutation("sk is not zeroed after an error", CORE + "fo.c",
             "saber_wipe(sk, SABER_SK_BYTES);", "",
             KEM("a_failing_generator_gives_an_error_and_zeroes", "")),
    Mutation("a wiped expanded key is accepted", CORE + "kem_expanded.c",
             "!object_is_whole(&layout->head, &layout->end, OBJECT_SECRET)", "0",
             KEM("expanded_keys_move_serve_many_calls_and_can_be_wiped", "")),
    Mutation("key generation drops its wipe", CORE + "kem.c",
             "return saber_wipe_stack(status, mark);", "return status;", HYGIENE("m4fspeed")),
    Mutation("the wipe forgets the callees' frames", "common/wipe.h",
             "(callee_bytes + SABER", "(callee_bytes / 2 + SABER", HYGIENE("m4fspeed")),
    Mutation("a failing generator gives SABER_OK", CORE + "fo.c",
             "*mark = FO_MARK(coins);", "*mark = FO_MARK(coins); return SABER_OK;",
             KEM("a_failing_generator_gives_an_error_and_zeroes", "")),
    Mutation("the wipe leaves a word in 32", "common/arch/thumb/wipe_stack.S",
             ".rept STRIDE / 4", ".rept STRIDE / 4 - 1", HYGIENE("m4fspeed")),
    Mutation("the choice of key branches", CORE + "fo.c",
             "    saber_copy_if(", "    if (sink.difference) saber_copy_if(", HYGIENE("m4fspeed")),
    Mutation("the comparison stops early", "common/bytes.c",
             "a != end; a += 16", "a != end && !difference; a += 16", HYGIENE("m4fspeed")),
    Mutation("a long multiply sees a secret on the M3", "crypto_kem/saber/m3speed/ntt16_crt.S",
             "mul y_hi, y_hi, t", "smull y_hi, t, y_hi, t", HYGIENE("m3speed")),
    Mutation("a kernel restores one register too few", "crypto_kem/saber/m3speed/ntt16_crt.S",
             "pop.w {r3-r11, pc}", "pop.w {r2-r3, r5-r11, pc}",
             LIBRARY + "test_convention.py::test_each_routine_keeps_the_convention[m3speed]"),
    Mutation("a copy runs past its buffer", CORE + "fo.c",
             "coins[2], SABER_SEED_BYTES)", "coins[1], 2 * SABER_SEED_BYTES)",
             EXCHANGE("m4fspeed")),
    Mutation("keys: decapsulation takes a blank key", CORE + "fo.c",
             "key->sk && key_is_cut(key->sk)", "0",
             DAMAGED("each_call_refuses_a_blank_or_cut_key[plain]")),
    Mutation("keys: a cut inside the hash goes unseen", CORE + "key_check.c",
             "SABER_SK_Z - 1,", "SABER_SK_HASH,",
             DAMAGED("every_cut_of_a_secret_key[23-lightsaber]")),
    Mutation("keys: a suspicion counts as a verdict", CORE + "key_check.c",
             "return key_hash_differs(sk + SABER_SK_PK);", "return 1;",
             DAMAGED("a_real_key_that_looks_cut_works")),
    Mutation("keys: s is not held against pk", CORE + "indcpa_check.c",
             "step_put_row(b, 0, &w.acc, work);", "(void)b;",
             DAMAGED("the_key_check_finds_the_cuts_that_decapsulation_cannot[m4fspeed-masked]")),
    Mutation("keys: an object's end is not tied to its key", CORE + "key_object.h",
             "*end == (head->tag ^ load32(head->pk_hash))", "*end != 0 && *end != ~0U",
             DAMAGED("an_expanded_key_that_was_copied_part_way")),
    Mutation("keys: an object keeps its tag while it is made", CORE + "key_object.h",
             "head->tag = 0;", "(void)head;", DAMAGED("an_expansion_that_was_interrupted")),
    Mutation("keys: the checksum leaves out the hash", MASKED + "checksum.S",
             "mov sum, factor", "mov sum, factor\n    subs count, #16",
             MASKED_KEY("a_flipped_bit[97]")),
    Mutation("keys: format 1 is sealed unchecked", MASKED + "key.c",
             "examine || state == KEY_FORMAT_1", "examine",
             MASKED_KEY("a_damaged_key_of_format_1_is_refused_and_never_becomes_format_2"
                        "[m4fspeed-masked-lightsaber]")),
    Mutation("keys: a key that was overwritten gets a checksum", MASKED + "key.c",
             "change_state(key, KEY_BUSY, KEY_BUSY)", "1",
             MASKED_KEY("a_key_that_is_loaded_again_in_mid_refresh_gets_no_checksum")),
    Mutation("keys: a call trusts shares that changed under it", MASKED + "decaps.c",
             "? SABER_OK : SPOILT", "? SABER_OK : SABER_OK",
             MASKED_KEY("a_second_call_that_pre_empts_the_first[functions1-8]")),
    Mutation("keys: the cache of another key is taken", MASKED + "decaps.c",
             "key->pk_hash, SABER_SEED_BYTES)", "key->pk_hash, 0)",
             MASKED_KEY("a_cache_of_another_key_set_or_variant_or_copied_part_way")),
]
# fmt: on
