/* For libFuzzer: products and cubes against doubling and adding, which shares no code with the
 * library; and RSA under any bytes as a key, which gives a right result or none. */
#include <stdlib.h>
#include <string.h>

#include "bigmod.h"
#include "bigmod_rsa.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    uint8_t n[BIGMOD_BYTES], a[BIGMOD_BYTES], b[BIGMOD_BYTES];
#ifdef BIGMOD_HALF_NAME
    rsa_key key;
#endif
} input;

#define ORACLE __attribute__((no_sanitize("coverage", "address", "undefined"))) static

/* x += y modulo n, for both below n. */
ORACLE void add(uint8_t *x, const uint8_t *y, const uint8_t *n) {
    int carry = 0;
    for (size_t i = BIGMOD_BYTES; i-- != 0; carry /= 256) {
        carry += x[i] + y[i];
        x[i] = (uint8_t)carry;
    }
    if (carry || memcmp(x, n, BIGMOD_BYTES) >= 0) {
        carry = 1;
        for (size_t i = BIGMOD_BYTES; i-- != 0; carry /= 256) {
            carry += x[i] + 255 - n[i];
            x[i] = (uint8_t)carry;
        }
    }
}

/* out = x * y modulo n, for an x below n. */
ORACLE void multiply(uint8_t *out, const uint8_t *x, const uint8_t *y, const uint8_t *n) {
    uint8_t sum[BIGMOD_BYTES] = {0};
    for (size_t bit = 0; bit < BIGMOD_BITS; bit++) {
        add(sum, sum, n);
        if (y[bit / 8] << bit % 8 & 0x80) {
            add(sum, x, n);
        }
    }
    memcpy(out, sum, sizeof sum);
}

static void require(int condition) {
    if (!condition) {
        abort();
    }
}

static void require_result(int status, const uint8_t *out, const uint8_t *wanted) {
    require(status == BIGMOD_OK && memcmp(out, wanted, BIGMOD_BYTES) == 0);
}

#ifdef BIGMOD_HALF_NAME
static int given_bytes(void *bytes, uint8_t *out, size_t size) {
    memcpy(out, bytes, size);
    return 0;
}

static void rsa(input *in, const uint8_t *cube) {
    static const uint8_t zero[BIGMOD_BYTES];
    uint32_t x[BIGMOD_WORDS], n[BIGMOD_WORDS];
    uint8_t out[BIGMOD_BYTES];

    const int fit = BIGMOD_NAME(rsa_public)(out, in->a, in->n, 3) == BIGMOD_OK;
    require(memcmp(out, fit ? cube : zero, sizeof out) == 0);
    require(BIGMOD_NAME(rsa_verify_sha256)(in->b, sizeof in->b, in->a, in->n, 3) ==
            (fit ? BIGMOD_ERR_SIGNATURE : BIGMOD_ERR_KEY));
    if (in->n[0] != 0) {
        bigmod_read(x, in->a, BIGMOD_WORDS);
        bigmod_read(n, in->n, BIGMOD_WORDS);
        BIGMOD_NAME(public_power)(x, 3, n);
        bigmod_write(out, x, BIGMOD_WORDS);
        require_result(BIGMOD_OK, out, cube);
    }

    memcpy(in->key.n, in->n, sizeof in->n);
    in->key.e = 3;
    if (BIGMOD_NAME(rsa_private_sized)(out, cube, &in->key, 1, given_bytes, in->b) == BIGMOD_OK) {
        require_result(BIGMOD_NAME(rsa_public)(out, out, in->n, 3), out, cube);
    } else {
        require(memcmp(out, zero, sizeof out) == 0);
    }
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static BIGMOD_NAME(context) ctx;
    static BIGMOD_NAME(value) a, b;
    static const uint8_t three[] = {3};
    uint8_t out[BIGMOD_BYTES], wanted[BIGMOD_BYTES];
    input in;

    for (size_t i = 0; i < sizeof in; i++) { /* short inputs repeat, which makes for extremes */
        ((uint8_t *)&in)[i] = size ? data[i % size] : 0;
    }
    in.n[BIGMOD_BYTES - 1] |= 1;
    for (size_t i = 0; memcmp(in.a, in.n, sizeof in.n) >= 0; i += in.a[i] == 0) {
        in.a[i] /= 2;
    }
    require(BIGMOD_NAME(init)(&ctx, in.n) == BIGMOD_OK);
    require(BIGMOD_NAME(to_montgomery)(&a, in.a, &ctx) == BIGMOD_OK);
    require(BIGMOD_NAME(to_montgomery)(&b, in.b, &ctx) == BIGMOD_OK);
    require(BIGMOD_NAME(mulmod)(&a, &a, &b, &ctx) == BIGMOD_OK);
    multiply(wanted, in.a, in.b, in.n);
    require_result(BIGMOD_NAME(from_montgomery)(out, &a, &ctx), out, wanted);

    multiply(wanted, in.a, in.a, in.n);
    multiply(wanted, wanted, in.a, in.n);
    require_result(BIGMOD_NAME(expmod_public)(out, in.a, 3, &ctx), out, wanted);
    require_result(BIGMOD_NAME(expmod_sized)(out, in.a, three, sizeof three, &ctx), out, wanted);
#ifdef BIGMOD_HALF_NAME
    rsa(&in, wanted);
#endif
    return 0;
}
