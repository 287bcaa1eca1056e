/* The features of a core that the compiler's flags keep our assembly from using.
 *
 * SABER_BARS_feature is defined, as the cause, if no code that needs the feature may be built.
 * make, CMake and the bundle then choose among the other variants and Keccak backends, and the
 * assembly itself stops with that text. common/flags.list gives macros to the flags without one. */
#ifndef SABER_RESTRICTIONS_H
#define SABER_RESTRICTIONS_H

#if defined(__has_feature)
#define SABER_HAS_FEATURE(name) __has_feature(name)
#else
#define SABER_HAS_FEATURE(name) 0
#endif

#if defined(__ARM_ARCH_PROFILE) && defined(__thumb__) && !defined(__ARM_ARCH_ISA_ARM)
#define SABER_CORTEX_M 1
#else
#define SABER_CORTEX_M 0
#endif

#if defined(__ARM_BIG_ENDIAN)
#define SABER_BARS_ASSEMBLY "the assembly is little-endian, and this target is big-endian"
#elif SABER_HAS_FEATURE(memory_sanitizer)
#define SABER_BARS_ASSEMBLY "MemorySanitizer cannot see what assembly writes"
#elif SABER_HAS_FEATURE(kcfi) || defined(SABER_SPECULATION_HARDENING)
#define SABER_BARS_ASSEMBLY                                                                        \
    "the assembly has no hashes for kcfi, and no barriers against speculation"
#elif defined(SABER_RESERVED_REGISTER) || defined(__ARM_RWPI) || defined(__FDPIC__)
#define SABER_BARS_ASSEMBLY "the assembly uses the register that these flags reserve"
#endif

#if defined(SABER_BARS_ASSEMBLY)
#define SABER_BARS_thumb1 SABER_BARS_ASSEMBLY
#elif !SABER_CORTEX_M
#define SABER_BARS_thumb1 "the assembly is for a Cortex-M: name the core with -mcpu and -mthumb"
#elif defined(SABER_PURE_CODE)
#define SABER_BARS_thumb1 "-mpure-code cannot work with assembly that has constants beside its code"
#elif defined(__PIC__) || defined(__ARM_ROPI)
#define SABER_BARS_thumb1 "the Thumb assembly is not position-independent, as -fPIC and -fropi ask"
#elif defined(__ARM_FEATURE_PAC_DEFAULT) && !defined(SABER_UNSIGNED_RETURNS)
#define SABER_BARS_thumb1                                                                          \
    "the Thumb assembly signs no return address: take -mbranch-protection=bti, or define "         \
    "SABER_UNSIGNED_RETURNS"
#endif

/* Older versions of clang never define the macro for bare metal. */
#if defined(SABER_BARS_thumb1)
#define SABER_BARS_thumb2 SABER_BARS_thumb1
#elif __ARM_ARCH_ISA_THUMB < 2
#define SABER_BARS_thumb2 "the assembly needs a core with Thumb-2, such as a Cortex-M3 or M4"
#elif defined(SABER_WORD_RELOCATIONS)
#define SABER_BARS_thumb2 "-mword-relocations and -mno-movt forbid the Thumb-2 assembly's addresses"
#elif defined(SABER_STRICT_ALIGNMENT)
#define SABER_BARS_thumb2 "-mno-unaligned-access forbids the loads of the Thumb-2 assembly"
#elif !defined(__ARM_FEATURE_UNALIGNED) && (!defined(__clang__) || __clang_major__ >= 19)
#define SABER_BARS_thumb2 "-mno-unaligned-access forbids the loads of the Thumb-2 assembly"
#endif

#if defined(SABER_BARS_thumb2)
#define SABER_BARS_mve SABER_BARS_thumb2
#elif !defined(__ARM_FEATURE_MVE) || defined(SABER_NO_FPU)
#define SABER_BARS_mve "the assembly needs Helium, which soft float and SABER_NO_FPU forbid"
#endif

#if defined(SABER_BARS_ASSEMBLY)
#define SABER_BARS_neon SABER_BARS_ASSEMBLY
#elif !defined(__aarch64__) || !defined(__LP64__) || !(defined(__ELF__) || defined(__APPLE__))
#define SABER_BARS_neon "the assembly is for AArch64 with 64-bit pointers, in ELF or Mach-O"
#elif !defined(__ARM_NEON)
#define SABER_BARS_neon "the assembly needs Neon, which these flags forbid"
#elif defined(SABER_STRICT_ALIGNMENT)
#define SABER_BARS_neon "-mstrict-align forbids the unaligned loads of the Neon assembly"
#endif

#endif
