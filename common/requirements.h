/* Refuses the targets and flags under which no variant would be right, run in constant time, or
 * leave no secret behind. common/flags.list gives macros to the flags without one. */
#ifndef SABER_REQUIREMENTS_H
#define SABER_REQUIREMENTS_H

#include <stdint.h>

#include "restrictions.h"

/* Arduino's tools preprocess every source as C++, to find what it includes. */
#if !defined(__cplusplus) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 199901L)
#error "the library needs C99 or later"
#endif

#if (defined(__INT_MAX__) && __INT_MAX__ < 0x7fffffff) || SIZE_MAX < 0xffffffff
#error "the library needs an int and a size_t of at least 32 bits"
#endif

/* Secrets are multiplied. A routine of the compiler's loops over their bits, and the multipliers of
 * ARM7, XScale, and older PowerPC and MIPS cores end early on small ones. */
#if defined(SABER_CONSTANT_TIME_MULTIPLIER) || defined(__FRAMAC__)
#elif defined(__riscv) && !defined(__riscv_mul) && !defined(__riscv_zmmul)
#error "without the M extension, RISC-V multiplies secrets in variable time"
#elif defined(__arm__) && (__ARM_ARCH < 5 || defined(__XSCALE__))
#error "this Arm core multiplies secrets in variable time; for a Cortex-M, give -mcpu and -mthumb"
#elif !defined(__arm__) && !defined(__aarch64__) && !defined(__x86_64__) && !defined(__i386__) &&  \
    !defined(_M_X64) && !defined(_M_ARM64) && !defined(__riscv) && !defined(__powerpc64__) &&      \
    !defined(__s390x__) && !defined(__wasm__)
#error                                                                                             \
    "this core may multiply in variable time; if it does not, define SABER_CONSTANT_TIME_MULTIPLIER"
#endif

#ifdef SABER_TRAPV
#error "-ftrapv checks for overflow with branches on secrets"
#endif

#if SABER_HAS_FEATURE(safe_stack) || defined(SABER_SPLIT_STACK)
#error "-fsanitize=safe-stack and -fsplit-stack keep secrets on a stack that the wipe cannot reach"
#endif

#if (defined(SABER_RESERVED_SCRATCH) && (SABER_CORTEX_M || defined(__aarch64__))) ||               \
    ((defined(SABER_RESERVED_SCRATCH) || defined(SABER_RESERVED_REGISTER)) && defined(__x86_64__))
#error "-ffixed, -fcall-saved or -fcall-used changes the registers that the wipe must clear"
#endif

#if SABER_CORTEX_M && defined(__ARM_BIG_ENDIAN)
#error "a big-endian Cortex-M is not supported"
#endif

#if SABER_CORTEX_M && !defined(__ARM_EABI__)
#error "the library needs the AAPCS, and its stack that is aligned to 8 bytes: drop -mabi"
#endif

#ifdef SABER_INTEL_SYNTAX
#error "-masm=intel cannot read the wipe's inline assembly"
#endif

struct saber_padded {
    uint8_t byte;
    uint32_t word;
};
typedef char
    saber_needs_aligned_members_so_drop_fpack_struct[sizeof(struct saber_padded) == 8 ? 1 : -1];

#endif
