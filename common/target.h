/* What the core and the compiler offer. Both C and assembly include this file. */
#ifndef SABER_TARGET_H
#define SABER_TARGET_H

#include "restrictions.h"

#if defined(__aarch64__) && defined(__LP64__) && defined(__GNUC__)
#define SABER_AARCH64 1
#else
#define SABER_AARCH64 0
#endif

/* Whether code may use FPU registers: with FLOAT_ABI=hard or softfp, never with soft. Defining
 * SABER_NO_FPU keeps any variant off them under every ABI, so that the FPU may stay switched off.
 */
#if SABER_CORTEX_M && defined(__ARM_FP) && !defined(SABER_NO_FPU)
#define SABER_FPU 1
#else
#define SABER_FPU 0
#endif

/* Whether Helium's registers may hold data. Clang vectorises, and no pragma keeps it from them. */
#if defined(__ARM_FEATURE_MVE) && (!defined(SABER_NO_FPU) || defined(__clang__))
#define SABER_HELIUM 1
#else
#define SABER_HELIUM 0
#endif

/* SABER_RAM_CODE is on unless it is 0; it may be defined as nothing. */
#if SABER_CORTEX_M && defined(SABER_RAM_CODE) && 0 - SABER_RAM_CODE - 1 != -1
#define SABER_CODE_IN_RAM 1
#else
#define SABER_CODE_IN_RAM 0
#endif

#include "own_copy.h"

/* An IDE may give the float flags to C alone, and the wipe would then leave the FPU's registers.
 * So the wipe's assembly links with its C only if both were compiled alike. */
#if !SABER_FPU && !SABER_HELIUM
#undef saber_wipe_floor
#define saber_wipe_floor saber_wipe_floor_without_float_flags
#endif

/* For a section of assembly. One that may be read would make all the program's code readable. */
#ifdef SABER_PURE_CODE
#define SABER_CODE_FLAGS "0x20000006" /* allocated, executable, and no more */
#else
#define SABER_CODE_FLAGS "ax"
#endif

#ifndef __ASSEMBLER__

#include "requirements.h"

/* GCC would move integers through FPU registers. Clang does not, on a Cortex-M4. */
#if SABER_CORTEX_M && defined(__ARM_FP) && !SABER_FPU && defined(__GNUC__) && !defined(__clang__)
#pragma GCC target("general-regs-only")
#endif

/* No enum crosses the interface. Saying so keeps GNU ld quiet, where GCC's enums are shorter. */
#if SABER_CORTEX_M && defined(__clang__)
__asm__(".eabi_attribute Tag_ABI_enum_size, 0");
#endif

#if defined(__GNUC__)
#define SABER_NOINLINE __attribute__((noinline))
#define SABER_INLINE static inline __attribute__((always_inline))
#define SABER_MAY_ALIAS __attribute__((may_alias))
#else
#define SABER_NOINLINE
#define SABER_INLINE static inline
#define SABER_MAY_ALIAS
#endif

/* For a shallow step of a function that also makes deep calls. It is inline, and so adds no frame.
 * Without optimisation it is a call: there its locals would add to every frame below. */
#ifdef __OPTIMIZE__
#define SABER_SHALLOW SABER_INLINE
#else
#define SABER_SHALLOW static inline
#endif

/* For the function or constant `name`, which SABER_RAM_CODE leaves to the linker script to place.
 */
#if SABER_CODE_IN_RAM && defined(__GNUC__)
#define SABER_HOT(name) __attribute__((section(".ramfunc." #name)))
#else
#define SABER_HOT(name)
#endif

/* For loops of at most eight turns, whose shifts become constants once unrolled. */
#if defined(__GNUC__) && __GNUC__ >= 8 && defined(__OPTIMIZE__) && !defined(__clang__)
#define SABER_UNROLL _Pragma("GCC unroll 8")
#elif defined(__clang__) && defined(__OPTIMIZE__)
#define SABER_UNROLL _Pragma("unroll")
/* Instrumentation may keep such a loop rolled. */
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define SABER_UNROLL
#endif

/* For loops that clang would unroll or vectorise to no gain: that costs flash and stack, and may
 * divide to count the turns. */
#if defined(__clang__)
#define SABER_ROLLED _Pragma("clang loop unroll(disable) vectorize(disable)")
#else
#define SABER_ROLLED
#endif

#define SABER_STATIC_ASSERT(name, condition) typedef char saber_assert_##name[(condition) ? 1 : -1]

#define SABER_MAX(a, b) ((a) + ((b) > (a)) * ((b) - (a)))

#endif

#endif
