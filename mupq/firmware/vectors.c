#include "vectors.h"

#include "hal.h"

/* Bernstein's SURF, keyed with the digits of pi, on a counter from 1. */
static void surf(uint32_t out[8], uint32_t counter) {
    static const uint8_t key[32] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3,
                                    2, 3, 8, 4, 6, 2, 6, 4, 3, 3, 8, 3, 2, 7, 9, 5};
    static const uint8_t rotations[4] = {5, 7, 9, 13};
    uint32_t words[12];
    for (size_t i = 0; i < 12; i++) {
        words[i] = key[12 + i];
    }
    words[0] ^= counter;
    for (size_t i = 0; i < 8; i++) {
        out[i] = key[24 + i];
    }
    for (uint32_t round = 1; round <= 32; round++) {
        for (size_t i = 0; i < 12; i++) {
            uint32_t previous = words[(i + 11) % 12];
            unsigned by = rotations[i % 4];
            words[i] += ((previous ^ key[i]) + round * 0x9e3779b9) ^
                        (previous << by | previous >> (32 - by));
        }
        for (size_t i = 0; i < 8 && round % 16 == 0; i++) {
            out[i] ^= words[4 + i];
        }
    }
}

/* Hands out the low byte of each word of a block, the last word first. */
int fixed_bytes(void *context, uint8_t *out, size_t size) {
    static uint32_t block[8];
    static uint32_t position;
    (void)context;
    for (size_t i = 0; i < size; i++, position++) {
        if (position % 8 == 0) {
            surf(block, position / 8 + 1);
        }
        out[i] = (uint8_t)block[7 - position % 8];
    }
    return 0;
}

static uint8_t hex_digit(unsigned value) {
    return (uint8_t)('0' + value + (((9 - value) >> 8) & ('a' - '0' - 10)));
}

void send_hex(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const uint8_t digits[2] = {hex_digit(bytes[i] >> 4), hex_digit(bytes[i] & 15)};
        hal_send(digits, sizeof digits);
    }
}

void send_hex_line(const uint8_t *bytes, size_t size) {
    send_hex(bytes, size);
    hal_send_str("");
}
