"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

HOME = "crypto_core/bigmod/"
CALLS, POWER, RING, RSA = (f"{HOME}core/bigmod_{n}.c" for n in ("calls", "power", "ring", "rsa"))
ARITHMETIC = (HOME + "tests/test_calls.py::test_{}").format
KEYS, ON_MODEL, VERIFYING = (
    f"{HOME}tests/test_{n}.py::test_{{}}".format for n in ("key_checks", "rsa", "verify")
)
SEALS, OBJECTS = HOME + "core/bigmod_objects.h", (HOME + "tests/test_objects.py::test_{}").format
HYGIENE = "tests/library/test_hygiene.py::test_default_build[m4fast-plain-bigmod1024]"
HELIUM, ON_HELIUM = f"{HOME}m55ntt/bigmod_helium", f"{HOME}m55ntt/test_helium_kernels.py"
MLA, NTT = HOME + "m3fast/bigmod_mla.S", HOME + "m3ntt/bigmod_ntt"
SCHOOLBOOK = (HOME + "m3fast/test_m3fast.py::test_{}[60]").format
TRANSFORMS = (HOME + "m3ntt/test_m3ntt.py::test_{}").format
LIMBS = (HOME + "tests/test_limbs.py::test_{}").format

# fmt: off
MUTATIONS = [
    Mutation("the bit above the top word is dropped", HOME + "m4fast/bigmod_bands.inc",
             "mvns r0, r0", "movs r0, #0",
             ARITHMETIC("products_at_the_edges[m4fast-bigmod1024]")),
    Mutation("the lookup skips the entries that it does not want", POWER,
             "const uint32_t *words = table[entry].words + at;",
             "const uint32_t *words = table[index].words + at;", HYGIENE),
    Mutation("a window forgets its second byte", POWER, "second << 8", "(second & 0)",
             ARITHMETIC("every_shape_of_exponent[m4fast]")),
    Mutation("the wipe stops above the table", POWER, "RING_MARK(table)",
             "RING_MARK(table) + sizeof table", HYGIENE),
    Mutation("all contexts have one identity", SEALS, "&ctx->ring.n, sizeof ctx->ring.n",
             "&ctx->ring.n, 0", OBJECTS("a_context_that_is_copied_part_way_is_refused")),
    Mutation("a value's identity is its first words", SEALS, "&a->value, sizeof a->value",
             "&a->value, 16", OBJECTS("a_value_that_is_copied_part_way_is_refused")),
    Mutation("a product's second operand goes unchecked", CALLS, " && value_is_sealed(b, ctx)", "",
             OBJECTS("a_value_serves_only_its_modulus")),
    Mutation("a faulty private result leaves", RSA, "(uint8_t *)&z, (uint8_t *)&w.y, sizeof z",
             "(uint8_t *)&z, (uint8_t *)&z, sizeof z",
             KEYS("damage_to_any_member_gives_no_result")),
    Mutation("RSA's blinding factor is one", RSA, "w.y.words[0] |= 1;",
             "bigmod_set(w.y.words, 1, BIGMOD_WORDS);",
             ON_MODEL("the_primes_see_the_input_times_a_power_of_the_draw")),
    Mutation("RSA's CRT branches on a sign", HOME + "core/bigmod_crt.c",
             "(void)bigmod_add(w.x.words, w.ring.n.words, 0U - negative,",
             "if (negative) (void)bigmod_add(w.x.words, w.ring.n.words, ~0U,",
             "tests/library/test_hygiene.py::test_the_calls_beside_the_main_ones[bigmod-m4fast]"),
    Mutation("verification skips a word of padding", HOME + "core/bigmod_verify.c",
             "i < BIGMOD_WORDS - 1;", "i < BIGMOD_WORDS - 2;",
             VERIFYING("every_bit_of_the_encoding_counts[2048]")),
    Mutation("an exponent of 1 is taken", HOME + "core/bigmod_rsa.h", " && e >= 3", "",
             KEYS("each_clause_alone_refuses_a_public_key")),
    Mutation("verifying twice takes the first verdict", "common/arch/thumb/twice.inc",
             "    bne 1f", "    b 1f",
             "crypto_core/bigmod/tests/test_skips.py::test_no_skip_gets_past_two_runs[rsa-short]"),
    Mutation("a shift trusts the top words too far", f"{HOME}core/bigmod_words.c",
             "distance < 30 ? distance : 30", "distance < 31 ? distance : 31",
             ARITHMETIC("a_shift_modulo_where_the_top_words_say_least[m4fast]")),
    Mutation("Helium: the carry from the top is not wrapped round", f"{HELIUM}.c",
             "digits[0] + wrapped", "digits[0] + 0 * wrapped", ON_HELIUM),
    Mutation("Helium: a result may be negative", f"{HELIUM}.c", "digits[0] += 1;", "",
             ARITHMETIC("products_at_the_edges[m55ntt-bigmod2048]")),
    Mutation("Helium: a transform skips its reduction", f"{HELIUM}_transform.S",
             "vmla.s32 q3, q7, minus_q        @ e1 + e3", "",
             ON_HELIUM),
    Mutation("Helium: the lookup shows the wanted entry", f"{HELIUM}_lookup.S",
             "    lsrs rest, #1", "    ldr r12, [sp, chosen, lsl #2]\n    lsrs rest, #1",
             ON_HELIUM),
    Mutation("Helium: a product keeps q6", f"{HELIUM}_product.S", "    vpop {d8-d13}",
             "    vpop {d8-d11}\n    add sp, #16", ON_HELIUM),
    Mutation("Helium: the wipe stops above the transform's matrix", f"{HELIUM}.h",
             "ARITH_STACK_BYTES 544", "ARITH_STACK_BYTES 64",
             "tests/library/test_stack_bounds.py::test_every_call_fits_its_bound_and_leaves_nothing"
             "[bigmod-m55ntt-gcc-O2-bigmod2048]"),
    Mutation("a long band takes no carries", MLA, "1:  each_column carry", "1:",
             SCHOOLBOOK("reductions_with_a_chosen_quotient")),
    Mutation("a square's sums are doubled before their carries", MLA,
             "double_sums\n    each_column carry", "double_sums", SCHOOLBOOK("squares")),
    Mutation("a negative result keeps its sign", RING, "ring->n.words, 0U - top,",
             "ring->n.words, 0U * top,", ARITHMETIC("products_at_the_edges[m3fast-bigmod2048]")),
    Mutation("a limb's borrow is lost", HOME + "core/bigmod_limbs.c", "difference >> 31",
             "difference >> 31 & field", LIMBS("words_become_limbs_and_words_again[14]")),
    Mutation("a Fermat product's operand is folded, not centred", NTT + "_products.S",
             "centre a_\\j", "fold a_\\j", TRANSFORMS("products_and_squares[fnt-1]")),
    Mutation("Plantard's reduction does not round", NTT + "_constants.inc", "NTT_ROUNDER, 3",
             "NTT_ROUNDER, 1", TRANSFORMS("inverse[ntt-0]")),
    Mutation("the CRT's low digit is not folded", NTT + "_crt.S", "        fold fer0\n", "",
             TRANSFORMS("the_largest_coefficients_are_exact[384-cyclic]")),
    Mutation("the carry that goes round is floored", NTT + "_carry.S", "#1 << (BITS - 1)", "#0",
             TRANSFORMS("the_carry_that_goes_round")),
    Mutation("the inverse of the modulus stops at its size", NTT + ".c",
             "ARITH_LIMBS, inverse, count)", "ARITH_LIMBS, inverse, BIGMOD_WORDS)",
             ARITHMETIC("products_at_the_edges[m3ntt-bigmod2048]")),
]
# fmt: on
