/* Little-endian words and byte strings, at any address. */
#ifndef SABER_BYTES_H
#define SABER_BYTES_H

#include <stddef.h>
#include <stdint.h>

#include "target.h"

#if defined(__GNUC__) && !defined(__FRAMAC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

/* One access where the core allows it unaligned, four byte accesses where it does not. */
typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} saber_loose_word;

SABER_INLINE uint32_t load32(const uint8_t *in) {
    return ((const saber_loose_word *)in)->value;
}

SABER_INLINE void store32(uint8_t *out, uint32_t value) {
    ((saber_loose_word *)out)->value = value;
}

#else

SABER_INLINE uint32_t load32(const uint8_t *in) {
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

SABER_INLINE void store32(uint8_t *out, uint32_t value) {
    for (unsigned i = 0; i < 4; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
}

#endif

/* Hides from the compiler what it knows of a value, so that it cannot turn a mask into a branch. */
SABER_INLINE uint32_t value_barrier(uint32_t value) {
#if defined(__FRAMAC__) /* which takes a volatile object to hold anything */
    return value;
#elif defined(__GNUC__)
    __asm__("" : "+r"(value));
    return value;
#else
    volatile uint32_t hidden = value;
    return hidden;
#endif
}

/* The three calls below take a time that depends on the size alone. */
void saber_copy(uint8_t *out, const uint8_t *in, size_t size);

/* Zero exactly if the strings are equal. */
uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size);

/* Copies `in` over `out` unless `condition` is zero. C code chooses on a secret by this alone. The
 * size is a multiple of 4. */
void saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition);

#endif
