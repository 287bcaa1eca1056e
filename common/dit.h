/* AArch64's bit for data-independent timing. Cores that have it promise constant time only while it
 * is set, so each public call sets it, and puts it back as it was. */
#ifndef SABER_DIT_H
#define SABER_DIT_H

#include <stdint.h>

#include "target.h"

/* 1 if every processor that will run this code has the bit, as all have from Armv8.4 on. No macro
 * names 8.4, so the nearest ones stand in. Otherwise Linux is asked, and other systems cannot be.
 */
#ifndef SABER_HAS_DIT
#if defined(__ARM_FEATURE_FRINT) || (defined(__ARM_ARCH) && __ARM_ARCH == 804) ||                  \
    defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define SABER_HAS_DIT 1
#else
#define SABER_HAS_DIT 0
#endif
#endif

#if SABER_AARCH64 && (SABER_HAS_DIT || defined(__linux__))

/* Assemblers know the register by name only from Armv8.4 on. */
#define SABER_DIT_REGISTER "s3_3_c4_c2_5"
#define SABER_DIT_BIT ((uint64_t)1 << 24)

#if SABER_HAS_DIT
#define saber_has_dit() 1
#else
/* The reference is weak, so a program links without a C library too. */
static unsigned long saber_getauxval(unsigned long type) __attribute__((weakref("getauxval")));

SABER_INLINE int saber_has_dit(void) {
    const unsigned long at_hwcap = 16, hwcap_dit = 1UL << 24;
    return saber_getauxval && saber_getauxval(at_hwcap) & hwcap_dit;
}
#endif

/* Returns whether it changed the bit. The barriers keep later code from running ahead without it.
 */
SABER_INLINE int saber_set_dit(void) {
    uint64_t before = SABER_DIT_BIT;

    if (saber_has_dit()) {
        __asm__ volatile("mrs %0, " SABER_DIT_REGISTER : "=r"(before));
    }
    if (!before) {
        __asm__ volatile("msr " SABER_DIT_REGISTER ", %0\ndsb nsh\nisb"
                         :
                         : "r"(SABER_DIT_BIT)
                         : "memory");
    }
    return !before;
}

SABER_INLINE void saber_restore_dit(const int *changed) {
    if (*changed) {
        __asm__ volatile("msr " SABER_DIT_REGISTER ", xzr" ::: "memory");
    }
}

/* The first statement of every function that ends in the wipe. It holds until that returns. */
#define SABER_ENTER()                                                                              \
    const int saber_dit_changed __attribute__((cleanup(saber_restore_dit), unused)) =              \
        saber_set_dit()

#else
#define SABER_ENTER() ((void)0)
#endif

#endif
