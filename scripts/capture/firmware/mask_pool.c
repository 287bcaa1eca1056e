#include "mask_pool.h"

#include "hal.h"

#define POOL_BYTES 16384

static uint32_t pool[POOL_BYTES / 4];
static size_t taken = POOL_BYTES;
static int is_random;

/* Masks that are the same in every trace hide nothing. Zeros would be refused, as a stuck
 * generator's. */
static void repeat_one_stream(size_t size) {
    for (size_t i = 0; i < size / 4; i++) {
        pool[i] = (i + 1) * 0x9e3779b1U;
    }
}

int mask_pool_fill(int masks_on) {
    size_t stale = masks_on == is_random ? taken : POOL_BYTES;

    is_random = masks_on;
    if (!masks_on) {
        repeat_one_stream(stale);
    } else if (hal_rng(NULL, (uint8_t *)pool, stale) != 0) {
        taken = POOL_BYTES;
        return -1;
    }
    taken = 0;
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes there */
int mask_pool_take(void *context, uint8_t *out, size_t size) {
    (void)context;
    if (size == 0 || size % 4 || size > POOL_BYTES - taken) {
        return -1;
    }
    const uint8_t *from = (const uint8_t *)pool + taken;
    uint32_t word;
    taken += size;
    /* Each word is erased as it goes, so no mask stays in a register or on a bus, where the share
     * that it hides would overwrite it. */
    __asm__ volatile("1: ldr   %[word], [%[from]]\n"
                     "   str   %[word], [%[out]], #4\n"
                     "   movs  %[word], #0\n"
                     "   str   %[word], [%[from]], #4\n"
                     "   subs  %[size], #4\n"
                     "   bne   1b\n"
                     "   ldr   %[word], [%[from], #-4]"
                     : [word] "=&r"(word), [from] "+r"(from), [out] "+r"(out), [size] "+r"(size)
                     :
                     : "cc", "memory");
    return 0;
}
