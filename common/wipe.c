#include "wipe.h"

void saber_wipe(void *buffer, size_t size) {
    volatile uint8_t *bytes = buffer;
    for (size_t i = 0; i < size; i++) {
        bytes[i] = 0;
    }
}

#if !SABER_CORTEX_M

#ifndef SABER_PORTABLE_WIPE_BYTES
#define SABER_PORTABLE_WIPE_BYTES 12288
#endif

#if defined(__has_attribute)
#if __has_attribute(zero_call_used_regs) && (defined(__x86_64__) || defined(__aarch64__))
__attribute__((zero_call_used_regs("all")))
#endif
#endif
SABER_NOINLINE int
saber_wipe_stack(int status, saber_mark mark) {
    volatile uint64_t frame[(SABER_PORTABLE_WIPE_BYTES + SABER_WIPE_EXTRA_BYTES) / 8];
    (void)mark;
    for (size_t i = 0; i < sizeof frame / sizeof frame[0]; i++) {
        frame[i] = 0;
    }
    return status;
}

#endif
