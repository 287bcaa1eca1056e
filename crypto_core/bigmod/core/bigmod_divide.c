#include "bigmod_divide.h"

/* The words of the divisor that decide a quotient of four. */
#define LEADING 5

int bigmod_public_less(const uint32_t *x, const uint32_t *y, size_t count) {
    while (count > 1 && x[count - 1] == y[count - 1]) {
        count--;
    }
    return x[count - 1] < y[count - 1];
}

void bigmod_open_divisor(bigmod_divisor *divisor, uint32_t *m, size_t count) {
    divisor->negated = m;
    divisor->count = count;
    divisor->reciprocal = bigmod_fraction(~m[count - 1], m[count - 1], 32);
    for (size_t i = 0; i < count; i++) {
        m[i] = ~m[i];
    }
    m[0]++;
}

/* Returns whether it had to subtract. The top words nearly always show that it need not. */
SABER_INLINE uint32_t settle(uint32_t *t, uint32_t top, const uint32_t *negated, size_t count) {
    if (top == 0 && t[count - 1] < ~negated[count - 1]) {
        return 0;
    }
    if (top | bigmod_add(t, negated, ~0U, count)) {
        return 1;
    }
    (void)bigmod_subtract(t, negated, ~0U, count);
    return 0;
}

void bigmod_settle(uint32_t *t, uint32_t top, const bigmod_divisor *divisor) {
    (void)settle(t, top, divisor->negated, divisor->count);
}

/* t[2..0] / (2^64 - g[1..0]), which fits a word. The reciprocal gives at most five too few. */
SABER_INLINE uint32_t digit_of(const uint32_t t[3], const uint32_t g[2], uint32_t reciprocal) {
    uint32_t digit = t[2] + (uint32_t)(bigmod_multiply_add(t[2], reciprocal, t[1], 0) >> 32);
    const uint64_t low = bigmod_multiply_add(digit, g[0], t[0], 0);
    const uint64_t high = bigmod_multiply_add(digit, g[1], t[1], (uint32_t)(low >> 32));
    const uint64_t negated = (uint64_t)g[1] << 32 | g[0];
    uint64_t rest = high << 32 | (uint32_t)low;

    for (uint32_t above = t[2] + (uint32_t)(high >> 32) - digit;; digit++, above--) {
        rest += negated;
        above += rest < negated;
        if (above == 0) {
            return digit;
        }
    }
}

/* Divides the leading words of t exactly by those of the divisor, which are rounded up. */
void bigmod_estimate_quotient(uint32_t quotient[4], const uint32_t *t,
                              const bigmod_divisor *divisor) {
    const uint32_t *const negated = divisor->negated + divisor->count - LEADING;
    uint32_t rest[LEADING];

    t += divisor->count - LEADING;
    SABER_UNROLL
    for (size_t j = 0; j < LEADING; j++) {
        rest[j] = value_barrier(t[4 + j]); /* the barrier forbids memcpy */
    }
    for (size_t i = 4; i-- != 0;) {
        const uint32_t digit =
            digit_of(rest + LEADING - 3, negated + LEADING - 2, divisor->reciprocal);
        uint32_t word = t[i], carry = 0;

        SABER_UNROLL
        for (size_t j = 0; j < LEADING; j++) { /* the remainder moves one word up */
            const uint64_t sum = bigmod_multiply_add(negated[j], digit, word, carry);
            word = rest[j];
            rest[j] = (uint32_t)sum;
            carry = (uint32_t)(sum >> 32);
        }
        quotient[i] = digit + settle(rest, word + carry - digit, negated, LEADING);
    }
}
