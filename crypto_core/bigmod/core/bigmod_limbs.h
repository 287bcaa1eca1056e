/* Numbers as limbs of `bits` bits, lowest first: 0 <= limb + bias < 2^bits. The bias is 0, or
 * 2^(bits - 1) for signed limbs, whose products have two bits fewer. `bits` is at most 15. */
#ifndef BIGMOD_LIMBS_H
#define BIGMOD_LIMBS_H

#include "bytes.h"

typedef int16_t __attribute__((may_alias)) bigmod_limb;

/* Gives the number modulo 2^(bits * limb_count). */
void bigmod_to_limbs(bigmod_limb *limbs, size_t limb_count, unsigned bits, uint32_t bias,
                     const uint32_t *words, size_t word_count);

/* Gives the number modulo 2^(32 * word_count), and returns the bit above. The limbs must reach that
 * bit; those beyond it are not read. */
uint32_t bigmod_from_limbs(uint32_t *words, size_t word_count, const bigmod_limb *limbs,
                           unsigned bits);

#endif
