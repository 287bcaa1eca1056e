#include "bytes.h"

/* Each call works in turns of many bytes, and one by one on the odd bytes. Those are volatile,
 * or the compiler may unroll their rare loop, or call memcpy. */
typedef const volatile uint8_t *odd_bytes;

#if !defined(__arm__) || defined(__ARM_FEATURE_UNALIGNED)

#define TURN_BYTES 16

SABER_INLINE void copy_turn(uint8_t *out, const uint8_t *in) {
    uint32_t w0 = load32(in), w1 = load32(in + 4), w2 = load32(in + 8), w3 = load32(in + 12);
    store32(out, w0);
    store32(out + 4, w1);
    store32(out + 8, w2);
    store32(out + 12, w3);
}

SABER_INLINE uint32_t compare_turn(const uint8_t *a, const uint8_t *b) {
    return (load32(a) ^ load32(b)) | (load32(a + 4) ^ load32(b + 4)) |
           (load32(a + 8) ^ load32(b + 8)) | (load32(a + 12) ^ load32(b + 12));
}

#else

/* Where words are loaded by the byte, putting them together only costs code and time. */
#define TURN_BYTES 8

SABER_INLINE void copy_turn(uint8_t *out, const uint8_t *in) {
    SABER_UNROLL
    for (size_t i = 0; i < TURN_BYTES; i++) {
        out[i] = ((odd_bytes)in)[i];
    }
}

SABER_INLINE uint32_t compare_turn(const uint8_t *a, const uint8_t *b) {
    uint32_t difference = 0;
    SABER_UNROLL
    for (size_t i = 0; i < TURN_BYTES; i++) {
        difference = value_barrier(difference | (uint32_t)(a[i] ^ b[i]));
    }
    return difference;
}

#endif

SABER_NOINLINE void saber_copy(uint8_t *out, const uint8_t *in, size_t size) {
    const uint8_t *const end = in + size;
    for (; (size_t)(end - in) % TURN_BYTES; in++, out++) {
        *out = *(odd_bytes)in;
    }
    for (; in != end; in += TURN_BYTES, out += TURN_BYTES) {
        copy_turn(out, in);
    }
}

SABER_NOINLINE uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size) {
    const uint8_t *const end = a + size;
    uint32_t difference = 0;
    for (; (size_t)(end - a) % TURN_BYTES; a++, b++) {
        difference = value_barrier(difference | (uint32_t)(*(odd_bytes)a ^ *b));
    }
    for (; a != end; a += TURN_BYTES, b += TURN_BYTES) {
        difference = value_barrier(difference | compare_turn(a, b));
    }
    return difference;
}

void saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition) {
    uint32_t top_bit_unless_zero = value_barrier(condition | (0U - condition));
    uint32_t mask = value_barrier(0U - (top_bit_unless_zero >> 31));
    for (const uint8_t *end = in + size; in != end; in += 4, out += 4) {
        uint32_t old = load32(out);
        store32(out, old ^ (mask & (old ^ load32(in))));
    }
}
