#include "wipe.h"

#if defined(__GNUC__)
typedef uint32_t __attribute__((may_alias)) any_word;
#else
typedef uint32_t any_word;
#endif

void saber_wipe(void *buffer, size_t size) {
    if (((uintptr_t)buffer | size) % sizeof(any_word) == 0) {
        volatile any_word *words = buffer;
        for (size /= sizeof(any_word); size; size--) {
            *words++ = 0;
        }
    }
    volatile uint8_t *bytes = buffer;
    while (size) {
        bytes[--size] = 0;
    }
}

#if SABER_CORTEX_M

/* No macro tells -Og, frame pointers, profiling or a sanitizer from plain -O2, but the frame of
 * this function does. Optimised in full it has none: the array dissolves, and four registers are
 * just enough. Whatever keeps variables alive, or adds a call or a counter, needs stack here too.
 */
SABER_NOINLINE saber_mark saber_wipe_floor(const uint32_t *caller_sp, saber_mark mark, uint32_t any,
                                           uint32_t other) {
    const uint32_t kept[] = {any + mark, any ^ other, other - mark, *caller_sp};
    uintptr_t stack_pointer;

    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer) : "r"(kept[3]), "r"(other));
    size_t frame = (uintptr_t)caller_sp - stack_pointer;
    if (frame == 0 || SABER_WIPE_EXTRA_BYTES >= SABER_LOOSE_FRAME_BYTES) {
        return mark;
    }
    return mark - (frame <= 8 ? SABER_FRAME_POINTER_BYTES : SABER_LOOSE_FRAME_BYTES);
}

#else

#include "wipe_registers.h"

/* A sanitizer would pad the arrays below with bytes that nothing may write. */
#if defined(__GNUC__)
#define BARE_FRAME __attribute__((no_sanitize_address)) SABER_NOINLINE
#else
#define BARE_FRAME
#endif

BARE_FRAME saber_mark saber_below_frame(void *local) {
#if defined(__GNUC__)
    __asm__ volatile("" : : "r"(local) : "memory");
    return (saber_mark)__builtin_frame_address(0);
#else
    return (saber_mark)&local;
#endif
}

#if SABER_WIPES_INLINE

BARE_FRAME void saber_wipe_registers(void) {
    saber_clear_scratch_registers();
}

#else

/* C cannot name the stack below it, but can take it: as one array that reaches the mark. */
BARE_FRAME static void wipe_down_to(saber_mark mark) {
    size_t words = (saber_below_frame(NULL) - mark + 127) / 32 * 4;
    uint64_t frame[words];

    for (volatile uint64_t *word = frame + words; word != frame; word -= 4) {
        word[-1] = 0;
        word[-2] = 0;
        word[-3] = 0;
        word[-4] = 0;
    }
}

/* Takes in the frame of wipe_down_to, where padding lay above the array. */
BARE_FRAME static int wipe_near(int status) {
    volatile uint64_t frame[32];

    for (size_t i = 0; i < sizeof frame / sizeof frame[0]; i++) {
        frame[i] = 0;
    }
    return status;
}

BARE_FRAME int saber_wipe_stack(int status, saber_mark mark) {
    saber_clear_scratch_registers();
    wipe_down_to(mark);
    return wipe_near(status);
}

#endif

#endif
