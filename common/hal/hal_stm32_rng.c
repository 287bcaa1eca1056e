/* The STM32's random generator, with the checks that its reference manual asks for. */
#include "hal_port.h"
#include "hal_stm32_registers.h"

/* A word takes 40 periods of the 48 MHz clock: under 50 polls at the fastest core clock. */
enum { POLLS = 10000, ATTEMPTS = 3 };

#define ERRORS (RNG_SR_SECS | RNG_SR_SEIS | RNG_SR_CECS | RNG_SR_CEIS)

static inline int read_word(uint32_t *word) {
    for (uint32_t polls = 0; polls < POLLS; polls++) {
        uint32_t status = RNG_SR;
        if (status & ERRORS) {
            return -1;
        }
        if (status & RNG_SR_DRDY) {
            *word = RNG_DR;
            return 0;
        }
    }
    return -1;
}

/* Each word is compared with the one before, to catch a stuck generator. The first word of a call
 * serves only for that, so no random word stays in memory between calls. */
static int fill(uint8_t *out, size_t size) {
    uint32_t before = 0;
    RNG_CR = RNG_CR_RNGEN;
    if (read_word(&before) != 0) {
        return -1;
    }
    while (size > 0) {
        uint32_t word = 0;
        if (read_word(&word) != 0 || word == before) {
            return -1;
        }
        before = word;
        if (size >= sizeof word) {
            __builtin_memcpy(out, &word, sizeof word);
            out += sizeof word;
            size -= sizeof word;
        } else {
            for (; size > 0; size--, word >>= 8) {
                *out++ = (uint8_t)word;
            }
        }
    }
    return 0;
}

int hal_port_random(uint8_t *out, size_t size) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (fill(out, size) == 0) {
            return 0;
        }
        /* Clear the error flags and switch off, so that the next attempt seeds afresh. */
        RNG_SR = 0;
        RNG_CR = 0;
    }
    return -1;
}
