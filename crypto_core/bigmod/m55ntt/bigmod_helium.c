/* The steps of a Montgomery product, and the ways into and out of signed digits. */
#include "bigmod_arith.h"

#if HELIUM_SERVES_SET

#define RADIX (1 << HELIUM_DIGIT_BITS)
#define R_WORDS (ARITH_R_BITS / 32)

/* How many times the radix is nearest. Every supported compiler shifts a sign in. */
SABER_INLINE int32_t carry_of(int32_t x) {
    return (x + RADIX / 2) >> HELIUM_DIGIT_BITS;
}

/* `count` words, modulo R. A digit whose top bit is set goes negative, and the next one repays. */
static void to_digits(int32_t *digits, const uint32_t *words, size_t count) {
    int32_t carry = 0;
    for (size_t i = 0, bit = 0; i < HELIUM_DIGITS; i++, bit += HELIUM_DIGIT_BITS) {
        const size_t at = bit / 32, shift = bit % 32;
        const uint32_t low = at < count ? words[at] : 0, high = at + 1 < count ? words[at + 1] : 0;
        const int32_t digit = (int32_t)((low >> shift | high << 1 << (31 - shift)) & (RADIX - 1));
        digits[i] = digit - carry_of(digit) * RADIX + carry;
        carry = carry_of(digit);
    }
}

void arith_load(arith_value *out, const uint32_t *words) {
    to_digits(out->digits, words, BIGMOD_WORDS);
}

uint32_t arith_store(uint32_t *words, const arith_value *a) {
    int32_t carry = 0;
    uint32_t word = 0;
    for (size_t i = 0, bit = 0; bit <= BIGMOD_BITS; i++, bit += HELIUM_DIGIT_BITS) {
        const int32_t sum = a->digits[i] + carry;
        const uint32_t digit = (uint32_t)sum & (RADIX - 1), shift = bit % 32;
        carry = sum >> HELIUM_DIGIT_BITS;
        word |= digit << shift;
        if (shift + HELIUM_DIGIT_BITS >= 32) {
            words[bit / 32] = word;
            word = digit >> (32 - shift);
        }
    }
    return word;
}

/* The modulus is doubled, since a cyclic product lacks the factor 2 of a whole one's halves. */
void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    uint32_t *padded = (uint32_t *)work->product[0].residues;
    uint32_t *inverse = (uint32_t *)work->product[1].residues;
    int32_t *digits = work->product[HELIUM_WHOLE - 1].residues;

    to_digits(digits, n, BIGMOD_WORDS);
    for (size_t i = 0; i < HELIUM_DIGITS; i++) {
        digits[i] *= 2;
    }
    helium_forward(work->product, digits, HELIUM_CYCLIC);
    helium_expand(modulus->doubled, work->product, HELIUM_CYCLIC);

    bigmod_set(padded, 0, R_WORDS);
    saber_copy((uint8_t *)padded, (const uint8_t *)n, BIGMOD_BYTES);
    bigmod_negated_inverse(inverse, padded, R_WORDS);
    to_digits(digits, inverse, R_WORDS);
    helium_forward(work->then.reduction, digits, HELIUM_WHOLE);
    helium_expand(modulus->negated_inverse, work->then.reduction, HELIUM_WHOLE);
}

/* Multiplies a spectrum, and gives the product modulo R: half the sum of the cyclic product and
 * the negacyclic one. Half the cyclic one stays in the spectrum's first parts. */
SABER_INLINE void low_half(int32_t *digits, helium_polynomial x[], const helium_expanded by[]) {
    helium_multiply(x, by, HELIUM_WHOLE);
    helium_inverse(x, HELIUM_WHOLE);
    (void)helium_crt(digits, x, x + HELIUM_CYCLIC, bigmod_helium_untwists);
}

/* With t = a * b and m = -t / n modulo R, the result is (t + (m + R) * n) / R. As |m| is hardly
 * above R/2, that lies between 0 and 2^(BIGMOD_BITS + 1). Modulo R - 1 it is t + (m + 1) * n, which
 * takes cyclic products alone. No other number of that residue has such small digits. */
void helium_montgomery(arith_value *r, const arith_value *a, const arith_value *b,
                       const arith_modulus *modulus, arith_work *work) {
    helium_polynomial *t = work->product, *m = work->then.reduction;
    int32_t *digits = r->digits;

    helium_forward(t, a->digits, HELIUM_WHOLE);
    helium_expand(work->then.factor, t, HELIUM_WHOLE);
    if (b) {
        helium_forward(t, b->digits, HELIUM_WHOLE);
    }
    low_half(digits, t, work->then.factor);

    helium_forward(m, digits, HELIUM_WHOLE);
    low_half(digits, m, modulus->negated_inverse);

    digits[0] += 1;
    helium_forward(m, digits, HELIUM_CYCLIC);
    helium_multiply(m, modulus->doubled, HELIUM_CYCLIC);
    helium_inverse(m, HELIUM_CYCLIC);
    const int32_t wrapped = helium_crt(digits, m, t, bigmod_helium_twos);
    const int32_t lowest = digits[0] + wrapped;
    digits[0] = lowest - carry_of(lowest) * RADIX;
    digits[1] += carry_of(lowest);
}

#endif
