/* The public calls of bigmod, for the tests of the stack, the wipe and interrupts. expmod_private
 * is expmod_sized with the longest exponent, so only the smallest set spends the time on it. */
#include "bigmod.h"
#include "bigmod_params.h"
#include "rig.h"

#include "../../tools/firmware/test_key.h"

#define CALL(family, name, ...) RIG_CALL(family, RIG_STEADY, BIGMOD_NAME(name), __VA_ARGS__)

static uint32_t arithmetic(uint32_t seed) {
    BIGMOD_NAME(context) ctx;
    BIGMOD_NAME(value) a, b;
    uint8_t n[BIGMOD_BYTES], x[BIGMOD_BYTES], cube[BIGMOD_BYTES];

    (void)rig_rng(&seed, n, sizeof n);
    (void)rig_rng(&seed, x, sizeof x);
    n[0] |= 0x80;
    n[sizeof n - 1] |= 1;
    x[0] &= 0x7f;
    CALL("plain", init, W(&ctx), W(n));
    CALL("plain", to_montgomery, W(&a), W(x), W(&ctx));
    CALL("plain", sqrmod, W(&b), W(&a), W(&ctx));
    CALL("plain", mulmod, W(&a), W(&a), W(&b), W(&ctx));
    CALL("plain", from_montgomery, W(cube), W(&a), W(&ctx));
    CALL("plain", expmod_public, W(x), W(x), W(3), W(&ctx));
    rig_require(rig_equal(x, cube, sizeof x), "the cubes differ");
    CALL("private-power", expmod_sized, W(x), W(x), W(cube), W(1), W(&ctx));
#if BIGMOD_BITS == 1024 && !defined(RIG_BRIEF)
    CALL("private-power", expmod_private, W(x), W(x), W(cube), W(&ctx));
#endif
    return rig_fold(0, x, sizeof x);
}

static uint32_t rsa(uint32_t seed) {
#if BIGMOD_BITS >= 2048
    uint8_t encoded[BIGMOD_BYTES];

    (void)rig_rng(&seed, encoded, sizeof encoded);
    encoded[0] = 0;
#ifndef RIG_BRIEF
    CALL("RSA-private", rsa_private, W(encoded), W(encoded), W(&TEST_KEY), W(rig_rng), W(&seed));
    RIG_CALL("RSA-public", RIG_PUBLIC, BIGMOD_NAME(rsa_verify_sha256), W(TEST_SIGNATURE),
             W(sizeof TEST_SIGNATURE), W(TEST_DIGEST), W(TEST_KEY.n), W(TEST_KEY.e));
    RIG_CALL("RSA-public", RIG_PUBLIC, BIGMOD_NAME(rsa_verify_sha256_twice), W(TEST_SIGNATURE),
             W(sizeof TEST_SIGNATURE), W(TEST_DIGEST), W(TEST_KEY.n), W(TEST_KEY.e));
    RIG_CALL("RSA-public", RIG_PUBLIC, BIGMOD_NAME(rsa_verify_self_test), W(0));
#endif
    CALL("RSA-public", rsa_public, W(encoded), W(encoded), W(TEST_KEY.n), W(3));
    seed = rig_fold(seed, encoded, sizeof encoded);
#endif
    return seed;
}

uint32_t rig_every_call(uint32_t seed) {
    volatile uint32_t digest = arithmetic(seed); /* not in a register that the calls would save */
    const uint32_t rest = rsa(seed);
    return digest ^ rest;
}
