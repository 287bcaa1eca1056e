/* Adds a binomial sample (FIPS 203, algorithm 8), whose coins are in Boolean shares, to a
 * polynomial in shares modulo q. */
#ifndef MLKEM_MASKED_NOISE_H
#define MLKEM_MASKED_NOISE_H

#include "mlkem_gadgets.h"

#define masked_add_noise MLKEM_NAME(masked_add_noise)

#define COIN_WORDS(eta) ((size_t)16 * (eta))

typedef struct {
    union {
        uint32_t coins[2 * COIN_WORDS(MLKEM_ETA1)]; /* the input: share 1 follows share 0 at once */
        mlkem_numbers rest; /* later: the numbers less their Boolean share 1 */
    } in;
    masked_planes planes;
    struct {
        uint32_t planes[2][PLANE_WORDS], guard, gamma;
    } fresh;
    mlkem_numbers boolean[2];
} masked_noise_scratch;

/* x += the sample; or, if there is a message, x += twice the sample + its bit. x0 must be uniform,
 * and the residue nearest to zero. The bound of each share grows by at most 20. Does nothing, and
 * returns zero, if the masks fail. */
int masked_add_noise(int16_t *x0, int16_t *x1, masked_noise_scratch *scratch, saber_random *masks,
                     size_t eta, const masked_seed *message);

#endif
