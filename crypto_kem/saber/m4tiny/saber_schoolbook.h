/* Schoolbook multiplication, four products an instruction. Assembly may include this file.
 *
 * A pair is two neighbouring coefficients in a word, as the integer c0 + c1 * 2^19. SMLAL
 * multiplies two pairs into three lanes, at bits 0, 19 and 38, of which the low 13 bits each
 * matter. */
#ifndef SABER_SCHOOLBOOK_H
#define SABER_SCHOOLBOOK_H

#include "saber_params.h"

#define SCHOOLBOOK_LANE_BITS 19
#define SCHOOLBOOK_CHUNK 64 /* public coefficients at a time: 13 lanes of the sponge */

#ifndef __ASSEMBLER__

#include "saber_small.h"

/* A running sum. Bits 0-12 and 19-31 of a word are two coefficients; the bits between are spare. */
typedef union {
    uint32_t pairs[SABER_N / 2];
    uint16_t coefficients[SABER_N]; /* after saber_schoolbook_finish */
} saber_schoolbook_sum;

typedef union {
    uint32_t pairs[SCHOOLBOOK_CHUNK / 2];
    struct { /* before unpacking, which overtakes no byte that it still needs */
        uint8_t gap[SCHOOLBOOK_CHUNK / 8 * (16 - SABER_EQ)];
        uint8_t inbox[SCHOOLBOOK_CHUNK / 8 * SABER_EQ];
    } packed;
} saber_schoolbook_chunk;

void saber_schoolbook_clear(saber_schoolbook_sum *sum);
void saber_schoolbook_unpack(saber_schoolbook_chunk *out, const uint8_t *in, unsigned bits);
void saber_schoolbook_finish(saber_schoolbook_sum *sum);

#ifdef SABER_RANK
#define schoolbook_mac SABER_NAME(schoolbook_mac)
void schoolbook_mac(saber_schoolbook_sum *sum, const saber_schoolbook_chunk *chunk,
                    const saber_small *secret, unsigned degree);
#endif

#endif

/* The frame of schoolbook_mac: saved registers, four variables, and the pairs of the secret that
 * eight coefficients of the sum depend on. */
#define SCHOOLBOOK_STACK_BYTES (4 * (9 + 4 + SCHOOLBOOK_CHUNK / 2 + 4))

#endif
