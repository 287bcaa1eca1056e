#include "bytes.h"

void saber_copy(uint8_t *out, const uint8_t *in, size_t size) {
    for (const uint8_t *end = in + size; in != end; in += 16, out += 16) {
        uint32_t w0 = load32(in), w1 = load32(in + 4), w2 = load32(in + 8), w3 = load32(in + 12);
        store32(out, w0);
        store32(out + 4, w1);
        store32(out + 8, w2);
        store32(out + 12, w3);
    }
}

uint32_t saber_difference(const uint8_t *a, const uint8_t *b, size_t size) {
    uint32_t difference = 0;
    for (const uint8_t *end = a + size; a != end; a += 16, b += 16) {
        difference |= (load32(a) ^ load32(b)) | (load32(a + 4) ^ load32(b + 4)) |
                      (load32(a + 8) ^ load32(b + 8)) | (load32(a + 12) ^ load32(b + 12));
        difference = value_barrier(difference);
    }
    return difference;
}

void saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition) {
    uint32_t top_bit_unless_zero = value_barrier(condition | (0U - condition));
    uint32_t mask = value_barrier(0U - (top_bit_unless_zero >> 31));
    for (size_t i = 0; i < size; i += 4) {
        uint32_t old = load32(out + i);
        store32(out + i, old ^ (mask & (old ^ load32(in + i))));
    }
}
