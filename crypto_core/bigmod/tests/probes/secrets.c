/* Every call on the host, with its secrets marked as undefined for valgrind to track. With an
 * argument, it branches on a result, which valgrind must then report. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "bigmod.h"
#include "bigmod_known_answers.h"
#include "bigmod_rsa.h"

static int secret_rng(void *state, uint8_t *out, size_t size) {
    uint32_t *seed = state;
    for (size_t i = 0; i < size; i++) {
        *seed = *seed * 69069U + 1;
        out[i] = (uint8_t)(*seed >> 24);
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return 0;
}

/* expmod_private is expmod_sized with a longer exponent. */
static int arithmetic(uint8_t *x, uint32_t *seed) {
    static BIGMOD_NAME(context) ctx;
    static BIGMOD_NAME(value) a, b;
    uint8_t n[BIGMOD_BYTES], exponent[3];

    int status = secret_rng(seed, n, sizeof n) | secret_rng(seed, x, BIGMOD_BYTES);
    status |= secret_rng(seed, exponent, sizeof exponent);
    n[sizeof n - 1] |= 1;
    (void)VALGRIND_MAKE_MEM_UNDEFINED(n, sizeof n);
    status |= BIGMOD_NAME(init)(&ctx, n);
    status |= BIGMOD_NAME(to_montgomery)(&a, x, &ctx);
    status |= BIGMOD_NAME(sqrmod)(&b, &a, &ctx);
    status |= BIGMOD_NAME(mulmod)(&a, &a, &b, &ctx);
    status |= BIGMOD_NAME(from_montgomery)(x, &a, &ctx);
    status |= BIGMOD_NAME(expmod_public)(x, x, 5, &ctx);
    return status | BIGMOD_NAME(expmod_sized)(x, x, exponent, sizeof exponent, &ctx);
}

#ifdef BIGMOD_HALF_NAME
static int rsa(uint8_t *x, uint32_t *seed) {
    static rsa_key key = BIGMOD_SELF_TEST_KEY;

    (void)VALGRIND_MAKE_MEM_UNDEFINED(key.p, offsetof(rsa_key, e) - offsetof(rsa_key, p));
    x[0] = 0;
    int status = BIGMOD_NAME(rsa_public)(x, x, key.n, key.e);
    status |= BIGMOD_NAME(rsa_check_key_pair)(key.n, key.e, &key, secret_rng, seed);
    status |= BIGMOD_NAME(rsa_private)(x, x, &key, secret_rng, seed);
    return status | BIGMOD_NAME(rsa_verify_self_test)();
}
#endif

int main(int argc, char **argv) {
    uint8_t x[BIGMOD_BYTES];
    uint32_t seed = 1;
    (void)argv;

    int status = arithmetic(x, &seed);
    if (argc > 1 && x[1] == x[2]) {
        (void)puts("equal");
    }
#ifdef BIGMOD_HALF_NAME
    status |= argc > 1 ? 0 : rsa(x, &seed);
#endif
    (void)puts(status ? "failed" : "ok");
    return status;
}
