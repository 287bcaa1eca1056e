/* Negacyclic multiplication modulo 2^13 by Toom-Cook-4 over two levels of Karatsuba. */
#ifndef SABER_TOOM_COOK_H
#define SABER_TOOM_COOK_H

#include <stdint.h>

#include "saber_params.h"

#define TOOM_LIMB (SABER_N / 4)
#define TOOM_POINTS 7

typedef struct {
    uint16_t a[SABER_N], b[SABER_N]; /* the operands */
    uint16_t a_at_point[TOOM_LIMB], b_at_point[TOOM_LIMB];
    uint16_t products[TOOM_POINTS][2 * TOOM_LIMB];
    uint16_t karatsuba[3 * TOOM_LIMB];
} saber_toom_cook_work;

/* sum += work->a * work->b in Z[x]/(x^256 + 1). All arithmetic wraps at 16 bits, and interpolation
 * divides by 8 at most, so the low 13 bits are exact for any operands. secret: all */
void saber_toom_cook_mac(uint16_t sum[SABER_N], saber_toom_cook_work *work);

#endif
