/* What a build adds to the depth of the wipe, and so to the stack that a call needs. */
#ifndef SABER_WIPE_DEPTH_H
#define SABER_WIPE_DEPTH_H

#include "target.h"

/* The stated bounds of callees hold for the tight frames of -O1, -O2, -O3 and -Os. Frame pointers
 * widen each frame by a word or two, and a loop that the compiler vectorises saves and spills
 * Helium's registers. All else that makes frames grow counts as loose. */
#define SABER_FRAME_POINTER_BYTES 128
#define SABER_HELIUM_FRAME_BYTES 192
#define SABER_LOOSE_FRAME_BYTES 1536

/* Added to every mark. What no macro shows, saber_wipe_floor finds when the program runs. */
#ifndef SABER_WIPE_EXTRA_BYTES
#if !defined(__OPTIMIZE__) || defined(__NO_INLINE__) || defined(PROFILE_HASHING) ||                \
    defined(__SSP__) || defined(__SSP_STRONG__) || defined(__SSP_ALL__) ||                         \
    defined(__ARM_FEATURE_PAC_DEFAULT)
#define SABER_WIPE_EXTRA_BYTES SABER_LOOSE_FRAME_BYTES
#elif defined(__ARM_FEATURE_MVE)
#define SABER_WIPE_EXTRA_BYTES SABER_HELIUM_FRAME_BYTES
#else
#define SABER_WIPE_EXTRA_BYTES 0
#endif
#endif

/* The most stack that the user's hook (watchdog.h) takes. It saves registers of ours there. */
#ifndef SABER_WATCHDOG
#define SABER_WIPE_ADDED_BYTES SABER_WIPE_EXTRA_BYTES
#elif defined(SABER_WATCHDOG_STACK_BYTES)
#define SABER_WIPE_ADDED_BYTES (SABER_WIPE_EXTRA_BYTES + SABER_WATCHDOG_STACK_BYTES)
#else
#define SABER_WIPE_ADDED_BYTES (SABER_WIPE_EXTRA_BYTES + 256)
#endif

/* SABER_RTOS is on unless it is 0, and so is SABER_INTERRUPTS, even if it is not defined at all.
 * Either may be defined as nothing. */
#if defined(SABER_RTOS) && 0 - SABER_RTOS - 1 != -1
#define SABER_WIPES_CONTEXTS 1
#else
#define SABER_WIPES_CONTEXTS 0
#endif

#if defined(SABER_INTERRUPTS) && 0 - SABER_INTERRUPTS - 1 == -1
#define SABER_WIPE_MARGIN_BYTES 0
#if SABER_WIPES_CONTEXTS
#error "SABER_RTOS cannot work with SABER_INTERRUPTS=0, since a task switch is an interrupt"
#endif
#else
#define SABER_WIPE_MARGIN_BYTES (SABER_RTOS_TASK_BYTES)
#endif

#ifdef SABER_RTOS
SABER_STATIC_ASSERT(SABER_RTOS_is_0_or_1, SABER_RTOS + 0 <= 1);
#endif
#ifdef SABER_INTERRUPTS
SABER_STATIC_ASSERT(SABER_INTERRUPTS_is_0_or_1, SABER_INTERRUPTS + 0 <= 1);
#endif

/* The margin: what an interrupt, a task switch or a signal saves below the stack pointer. On
 * Cortex-M that is up to 108 bytes by the core and 100 by a kernel, and ARMv8-M kernels add a few
 * words. A signal's frame takes kilobytes. */
#ifndef SABER_RTOS_TASK_BYTES
#if SABER_CORTEX_M
#define SABER_RTOS_TASK_BYTES 256
#elif defined(__unix__) || defined(__APPLE__)
#define SABER_RTOS_TASK_BYTES 8192
#else
#define SABER_RTOS_TASK_BYTES (sizeof(void *) < 8 ? 1024 : 8192)
#endif
#endif

/* With SABER_RTOS: how much of the handlers' own stack is cleared too, where they push the task's
 * registers. */
#ifndef SABER_RTOS_HANDLER_BYTES
#define SABER_RTOS_HANDLER_BYTES 256
#endif

/* Off Cortex-M: the least that a mark lies below its frame. */
#ifndef SABER_PORTABLE_WIPE_BYTES
#define SABER_PORTABLE_WIPE_BYTES 0
#endif

#endif
