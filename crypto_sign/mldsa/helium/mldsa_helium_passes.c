/* The samplers and the pass that the Helium kernels need C around. */
#include "mldsa_round.h"

#define keep_nibbles MLDSA_NAME(keep_nibbles)
#define pack_nibbles MLDSA_NAME(pack_nibbles)
#define pack_highs MLDSA_NAME(pack_highs)
#define KEPT_BYTES (MLDSA_N + 16)

size_t keep_nibbles(uint8_t *kept, size_t count, const uint8_t *block);
void pack_nibbles(uint8_t *out, const uint8_t *kept);
void pack_highs(uint8_t w1[MLDSA_W1_BYTES], const mldsa_poly w);

#include "mldsa_side_by_side.h"

SABER_NOINLINE void mldsa_use_hint(uint8_t w1[MLDSA_W1_BYTES], mldsa_poly w,
                                   const uint8_t *positions, size_t count) {
    move_hinted(w, positions, count);
    pack_highs(w1, w);
}
