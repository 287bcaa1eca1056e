/* No call's time depends on its numbers. So a benchmark takes powers of 2 modulo 2^n - 1, which it
 * can check without a second multiplier: 2^e is 2^(e mod n) there. */
#include <string.h>

#include "numbers.h"

#define NUMBER_BITS (8 * NUMBER_BYTES)
#define BASE_LOG (NUMBER_BITS - 3)
#define PUBLIC_EXPONENT 65537U

number_buffers numbers;

static int init(void) {
    return SET_CALL(init)(&numbers.context, numbers.modulus);
}

static int to_montgomery(void) {
    return SET_CALL(to_montgomery)(&numbers.a, numbers.base, &numbers.context);
}

static int sqrmod(void) {
    return SET_CALL(sqrmod)(&numbers.b, &numbers.a, &numbers.context);
}

static int mulmod(void) {
    return SET_CALL(mulmod)(&numbers.a, &numbers.a, &numbers.b, &numbers.context);
}

static int from_montgomery(void) {
    return SET_CALL(from_montgomery)(numbers.result, &numbers.a, &numbers.context);
}

static int expmod_public(void) {
    return SET_CALL(expmod_public)(numbers.result, numbers.base, PUBLIC_EXPONENT, &numbers.context);
}

static int expmod_private(void) {
    return SET_CALL(expmod_private)(numbers.result, numbers.base, numbers.exponent,
                                    &numbers.context);
}

static void set_to_power(uint8_t *number, uint32_t exponent) {
    const uint32_t bit = BASE_LOG * exponent % NUMBER_BITS;
    memset(number, 0, NUMBER_BYTES);
    number[NUMBER_BYTES - 1 - bit / 8] = (uint8_t)(1 << bit % 8);
}

static bool is_power(uint32_t exponent) {
    static uint8_t expected[NUMBER_BYTES];
    set_to_power(expected, exponent);
    return memcmp(numbers.result, expected, NUMBER_BYTES) == 0;
}

static bool is_cube(void) {
    return is_power(3);
}

static bool is_public_power(void) {
    return is_power(PUBLIC_EXPONENT);
}

static bool is_private_power(void) {
    uint32_t reduced = 0;
    for (size_t i = 0; i < NUMBER_BYTES; i++) {
        reduced = (reduced << 8 | numbers.exponent[i]) % NUMBER_BITS;
    }
    return is_power(reduced);
}

static const call calls[] = {
    [CALL_INIT] = {.name = "init", .run = init},
    [CALL_TO_MONTGOMERY] = {.name = "to_montgomery", .run = to_montgomery},
    [CALL_SQRMOD] = {.name = "sqrmod", .run = sqrmod},
    [CALL_MULMOD] = {.name = "mulmod", .run = mulmod},
    [CALL_FROM_MONTGOMERY] = {.name = "from_montgomery",
                              .run = from_montgomery,
                              .is_right = is_cube},
    {.name = "expmod_public", .run = expmod_public, .is_right = is_public_power},
    {.name = "expmod_private", .run = expmod_private, .is_right = is_private_power},
};

const call_list plain_calls = CALL_LIST(calls);

void plain_calls_prepare(unsigned iteration) {
    memset(numbers.modulus, 0xff, NUMBER_BYTES);
    set_to_power(numbers.base, 1);
    for (size_t i = 0; i < NUMBER_BYTES; i++) {
        numbers.exponent[i] = (uint8_t)(0xa5 + 29 * i + iteration);
    }
}
