/* Leaves no secret on the stack or in registers.
 *
 * A public call does all its work in a function that is never inlined, and then wipes once: every
 * byte from its own frame down to a mark. That takes in workspaces, spills and saved registers
 * alike. The function that holds the workspace sets the mark from its real stack pointer, so only
 * the small frames below it rest on a stated bound. wipe_depth.h says what a build adds to that,
 * such as the margin in which interrupts save registers.
 *
 *     SABER_ENTER();
 *     saber_mark mark;
 *     int status = work(..., &mark);
 *     return saber_wipe_stack(status, mark); */
#ifndef SABER_WIPE_H
#define SABER_WIPE_H

#include <stddef.h>
#include <stdint.h>

#include "dit.h"
#include "wipe_depth.h"

/* The lowest stack address that may hold a secret. */
typedef uintptr_t saber_mark;

#if !SABER_CORTEX_M
/* An address just below the frame that holds `local`. */
saber_mark saber_below_frame(void *local);
#endif

/* The mark of a function whose callees take at most `callee_bytes` on Cortex-M. `local` is any
 * object of its frame, and keeps the compiler from reading the stack pointer before that frame
 * exists. Other processors have wider registers, larger frames and red zones, so get ample room.
 * The object need not be set yet: without the cast, compilers warn that it may be read. */
#define saber_mark_below(local, callee_bytes) saber_mark_under((void *)(local), callee_bytes)

SABER_INLINE saber_mark saber_mark_under(void *local, size_t callee_bytes) {
    const size_t added = SABER_WIPE_ADDED_BYTES + SABER_WIPE_MARGIN_BYTES;
#if SABER_CORTEX_M
    saber_mark stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer) : "r"(local));
    return stack_pointer - (callee_bytes + added + 7) / 8 * 8;
#else
    const size_t depth = 2 * callee_bytes + 3072, least = SABER_PORTABLE_WIPE_BYTES;
    return saber_below_frame(local) - (SABER_MAX(depth, least) + added);
#endif
}

SABER_INLINE saber_mark saber_deeper(saber_mark a, saber_mark b) {
    return a < b ? a : b;
}

#ifndef SABER_WIPES_INLINE
#if SABER_AARCH64 ||                                                                               \
    (defined(__GNUC__) && defined(__x86_64__) && defined(__LP64__) && !defined(__FRAMAC__))
#define SABER_WIPES_INLINE 1
#else
#define SABER_WIPES_INLINE 0
#endif
#endif

/* Zeroes the stack below the caller, down to `mark`, and the scratch registers: on Cortex-M, and
 * where wipe_registers.h says. Returns `status`. */
#if SABER_WIPES_INLINE
void saber_wipe_registers(void);

/* Inline, as a frame of its own would lie over secrets, and keep some in its padding. */
SABER_INLINE int saber_wipe_stack(int status, saber_mark mark) {
    uintptr_t top;

    saber_wipe_registers();
#if SABER_AARCH64
    __asm__ volatile("mov %0, sp\n"
                     "1: stp xzr, xzr, [sp, #-64]!\n"
                     "stp xzr, xzr, [sp, #16]\n"
                     "stp xzr, xzr, [sp, #32]\n"
                     "stp xzr, xzr, [sp, #48]\n"
                     "cmp sp, %1\n"
                     "b.hi 1b\n"
                     "mov sp, %0"
                     : "=&r"(top)
                     : "r"(mark)
                     : "cc", "memory");
#else
    /* The caller makes calls, and so keeps nothing in the red zone. To Apple's assembler, a bare $0
     * in a repetition is an argument. */
    __asm__ volatile("mov %%rsp, %0\n"
                     "1: .rept 8\npushq $(0)\n.endr\n"
                     "cmp %1, %%rsp\n"
                     "ja 1b\n"
                     "mov %0, %%rsp"
                     : "=&r"(top)
                     : "r"(mark)
                     : "cc", "memory");
#endif
    return status;
}
#else
int saber_wipe_stack(int status, saber_mark mark);
#endif

#if SABER_CORTEX_M
/* For saber_wipe_stack: the mark, lowered if this build's frames are looser than its macros say. */
saber_mark saber_wipe_floor(const uint32_t *caller_sp, saber_mark mark, uint32_t any,
                            uint32_t other);

int saber_wipe_contexts(int status, saber_mark mark, size_t handler_bytes);

/* The C side chooses, so that SABER_RTOS works even where it does not reach the assembler. */
#if SABER_WIPES_CONTEXTS
#undef saber_wipe_stack
#define saber_wipe_stack(status, mark)                                                             \
    saber_wipe_contexts(status, mark, (size_t)(SABER_RTOS_HANDLER_BYTES) / 4 * 4)
#endif
#endif

/* Zeroes a buffer, even one that is never read again; by words, if address and size allow. */
void saber_wipe(void *buffer, size_t size);

#endif
