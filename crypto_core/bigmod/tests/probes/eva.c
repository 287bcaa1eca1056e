/* For Frama-C's Eva: the multiplier, both powers, and RSA's private operation modulo the primes, on
 * any content, with each buffer exactly as large as its function's contract says. */
#include "eva_multiplier.h"

#include "bigmod_crt.h"
#include "bigmod_ring.h"

static volatile uint8_t any_byte;
static volatile uint32_t any_word;

#define ANY(name, size)                                                                            \
    uint8_t name[size];                                                                            \
    for (size_t i = 0; i < sizeof(name); i++) {                                                    \
        (name)[i] = any_byte;                                                                      \
    }

void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b, const uint32_t *n,
                    const arith_modulus *modulus, arith_work *work) {
    for (size_t i = 0; i < BIGMOD_WORDS; i++) {
        work->product[i] = a->words[i] ^ b->words[i] ^ n[i] ^ modulus->negated_inverse;
        r->words[i] = any_word;
    }
}

/* The other schemes' probes analyse common/. Here, all that is copied is whole bytes or words. */
void saber_copy(uint8_t *out, const uint8_t *in, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = in[i];
    }
}

saber_mark saber_below_frame(void *local) {
    (void)local;
    return any_word;
}

static void powers(void) {
    ANY(number, BIGMOD_BYTES - MISSING_BYTES)
    ANY(exponent, 2)
    bigmod_ring ring;
    bigmod_number x, y;
    arith_value a;
    ring_work work;

    bigmod_read(ring.n.words, number, BIGMOD_WORDS);
    ring_init(&ring, &x, &y, &work);
    real_square(&a, &ring.r_squared, ring.n.words, &ring.modulus, &work.arith);
    for (uint32_t e = 0; e < 8; e++) {
        ring_power_public(&x, e, &a, &ring, &work);
    }
    (void)ring_power_secret(&x, exponent, sizeof exponent, &ring, &work);
    (void)ring_power_secret(&x, NULL, 0, &ring, &work);
    bigmod_write(number, x.words, BIGMOD_WORDS);
}

int main(void) {
    powers();
#if BIGMOD_BITS <= 2048
    ANY(member, BIGMOD_BYTES)
    const bigmod_primes primes = {member, member, member, member, member, 1};
    uint32_t x[2 * BIGMOD_WORDS];

    bigmod_read(x, member, BIGMOD_WORDS);
    bigmod_read(x + BIGMOD_WORDS, member, BIGMOD_WORDS);
    (void)BIGMOD_NAME(crt)(x, &primes);
#endif
    return 0;
}
