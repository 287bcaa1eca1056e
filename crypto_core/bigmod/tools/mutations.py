"""Small faults, each with the tests that must catch it. scripts/mutate.py applies them."""

from scripts.mutation import Mutation

HOME = "crypto_core/bigmod/"
CALLS, POWER, RING, RSA = (f"{HOME}core/bigmod_{n}.c" for n in ("calls", "power", "ring", "rsa"))
ARITHMETIC = (HOME + "tests/test_arithmetic.py::test_{}").format
KEYS = (HOME + "tests/test_rsa.py::test_{}").format
HYGIENE = "tests/library/test_hygiene.py::test_default_build[m4fast-plain-bigmod1024]"
HELIUM, ON_HELIUM = f"{HOME}m55ntt/bigmod_helium", f"{HOME}m55ntt/test_helium_kernels.py"

# fmt: off
MUTATIONS = [
    Mutation("the bit above the top word is dropped", RING,
             "bigmod_reduce_once(x->words, top, ring->",
             "bigmod_reduce_once(x->words, 0 * top, ring->",
             ARITHMETIC("products_at_the_edges[m4fast-bigmod1024]")),
    Mutation("the lookup skips the entries that it does not want", POWER,
             "const uint32_t *words = table[entry].words + at;",
             "const uint32_t *words = table[index].words + at;", HYGIENE),
    Mutation("a window forgets its second byte", POWER, "second << 8", "(second & 0)",
             ARITHMETIC("every_shape_of_exponent[m4fast]")),
    Mutation("the wipe stops above the table", POWER, "RING_MARK(table)", "RING_MARK(work)",
             HYGIENE),
    Mutation("a context's tail goes unchecked", CALLS, " && layout->tail == TAG ?", " ?",
             ARITHMETIC("a_context_that_is_wiped_or_half_copied_is_refused[m4fast]")),
    Mutation("a faulty private result leaves", RSA, "(uint8_t *)&z, (uint8_t *)&w.y, sizeof z",
             "(uint8_t *)&z, (uint8_t *)&z, sizeof z", KEYS("the_private_operation_fails_closed")),
    Mutation("verification skips the last byte of padding", RSA, "i < padded;", "i < padded - 1;",
             KEYS("only_the_exact_encoding_is_a_signature")),
    Mutation("an exponent of 1 is taken", RSA, " || e < 3", "",
             KEYS("a_public_key_that_is_blank_or_weak_is_refused")),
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
             "tests/library/test_hygiene.py::test_default_build[m55ntt-plain-bigmod2048]"),
]
# fmt: on
