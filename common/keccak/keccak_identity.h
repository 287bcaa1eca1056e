/* Keeps archives with different backends out of one image, where the wipe of one would be too
 * shallow for the permutation of the other, or would misread its state. Both C and assembly include
 * this.
 *
 * Every user of the sponge refers to an empty function that is named after its backend, and that
 * stands beside the permutation. Two such names bring two permutations, and the link fails. The
 * references are never called, so --gc-sections removes them. */
#ifndef SABER_KECCAK_IDENTITY_H
#define SABER_KECCAK_IDENTITY_H

#include "target.h"

#if defined(SABER_KECCAK_XKCP)
#define SABER_KECCAK_IDENTITY(part) saber_keccak_xkcp_##part
#elif defined(SABER_KECCAK_ARMV7M) && defined(__ARM_FEATURE_DSP)
#define SABER_KECCAK_IDENTITY(part) saber_keccak_armv7em_##part
#elif defined(SABER_KECCAK_ARMV7M)
#define SABER_KECCAK_IDENTITY(part) saber_keccak_armv7m_##part
#elif defined(SABER_KECCAK_ARMV6M)
#define SABER_KECCAK_IDENTITY(part) saber_keccak_armv6m_##part
#elif defined(SABER_KECCAK_AARCH64)
#define SABER_KECCAK_IDENTITY(part) saber_keccak_aarch64_##part
#else
#define SABER_KECCAK_IDENTITY(part) saber_keccak_portable_##part
#endif

#ifndef __ASSEMBLER__

void SABER_KECCAK_IDENTITY(is_linked)(void);

#if defined(__GNUC__) && !defined(__FRAMAC__)
__attribute__((used)) static void saber_keccak_need_backend(void) {
    SABER_KECCAK_IDENTITY(is_linked)();
}
#endif

#endif

#endif
