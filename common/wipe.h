/* Leaves no secret on the stack or in registers.
 *
 * A public call does all its work in a function that is never inlined, and then wipes once: every
 * byte from its own frame down to a mark. That takes in workspaces, spills and saved registers
 * alike. The function that holds the workspace sets the mark from its real stack pointer, so only
 * the small frames below it rest on a stated bound. */
#ifndef SABER_WIPE_H
#define SABER_WIPE_H

#include <stddef.h>
#include <stdint.h>

#include "target.h"

/* Added to each stated bound. Those hold for -Os, -O2 and -O3; raise this for flags that make
 * frames grow, such as -Og, -O1 or instrumentation. */
#ifndef SABER_WIPE_EXTRA_BYTES
#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__) && !defined(PROFILE_HASHING)
#define SABER_WIPE_EXTRA_BYTES 0
#else
#define SABER_WIPE_EXTRA_BYTES 1536
#endif
#endif

/* The lowest stack address that may hold a secret. */
typedef uintptr_t saber_mark;

/* The mark of a function whose callees take at most `callee_bytes`. `local` is any object of its
 * frame, and keeps the compiler from reading the stack pointer before that frame exists. */
SABER_INLINE saber_mark saber_mark_below(const void *local, size_t callee_bytes) {
#if SABER_CORTEX_M
    saber_mark stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer) : "r"(local));
    return stack_pointer - (callee_bytes + SABER_WIPE_EXTRA_BYTES + 7) / 8 * 8;
#else
    (void)local;
    (void)callee_bytes;
    return 0;
#endif
}

SABER_INLINE saber_mark saber_deeper(saber_mark a, saber_mark b) {
    return a < b ? a : b;
}

/* Zeroes the stack below the caller, down to `mark`, and the scratch registers. Returns `status`.
 * Off Cortex-M, C can reach neither: there it overwrites a frame deeper than any call of ours. */
int saber_wipe_stack(int status, saber_mark mark);

/* Zeroes a buffer, even one that is never read again. */
void saber_wipe(void *buffer, size_t size);

#endif
