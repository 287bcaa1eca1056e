/* Keeps archives with different backends out of one image, where the wipe of one would be too
 * shallow for the permutation of the other, or would misread its state. Both C and assembly include
 * this.
 *
 * Every user of the sponge refers to an empty function that is named after its backend, and that
 * stands beside the permutation. Two such names bring two permutations, and the link fails. Each
 * backend also defines a symbol whose name then tells the user why. The references are never
 * called, so --gc-sections removes them. */
#ifndef SABER_KECCAK_IDENTITY_H
#define SABER_KECCAK_IDENTITY_H

#include "target.h"

/* A backend's list names it. */
#ifndef SABER_KECCAK_NAME
#define SABER_KECCAK_NAME portable
#endif

/* The Thumb-2 backends have another form on cores with DSP instructions. */
#if defined(__ARM_FEATURE_DSP) && SABER_CORTEX_M && !defined(SABER_KECCAK_IN_C)
#define SABER_KECCAK_FORM SABER_JOIN(saber_keccak_dsp, SABER_KECCAK_NAME)
#else
#define SABER_KECCAK_FORM SABER_JOIN(saber_keccak, SABER_KECCAK_NAME)
#endif

#define SABER_KECCAK_IS_LINKED SABER_OWN_PERMUTATION(SABER_JOIN(SABER_KECCAK_FORM, is_linked))
#define SABER_KECCAK_LANES_ARE_LINKED SABER_JOIN(SABER_KECCAK_FORM, lanes_are_linked)

#ifndef __ASSEMBLER__

void SABER_KECCAK_IS_LINKED(void);
void saber_archives_differ_in_KECCAK_or_CORE(void);

#if defined(__GNUC__) && !defined(__FRAMAC__)
__attribute__((used)) static void saber_keccak_need_backend(void) {
    SABER_KECCAK_IS_LINKED();
}
#endif

#endif

#endif
