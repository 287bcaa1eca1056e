/* The buffers of the calls of modular arithmetic. */
#ifndef HARNESS_NUMBERS_H
#define HARNESS_NUMBERS_H

#include "calls.h"
#include "set.h"

#define NUMBER_BYTES SET_SIZE(BYTES)

typedef struct {
    SET_CALL(context) context;
    SET_CALL(value) a, b;
    uint8_t modulus[NUMBER_BYTES], base[NUMBER_BYTES], exponent[NUMBER_BYTES];
    uint8_t result[NUMBER_BYTES];
} number_buffers;

extern number_buffers numbers;

enum { CALL_INIT, CALL_TO_MONTGOMERY, CALL_SQRMOD, CALL_MULMOD, CALL_FROM_MONTGOMERY };

#endif
