/* A stand-in for the part of XKCP's KeccakP1600 interface that the library calls. */
#ifndef STAND_IN_KECCAKP_1600_SNP_H
#define STAND_IN_KECCAKP_1600_SNP_H

#include <stdint.h>

#ifndef STAND_IN_LANES
#define STAND_IN_LANES 25
#endif

/* Older releases describe the state by macros, newer ones by a type. */
#ifdef STAND_IN_OLDER
#define KeccakP1600_stateSizeInBytes (8 * STAND_IN_LANES)
#define KeccakP1600_stateAlignment 8
typedef void stand_in_state;
#else
typedef struct {
    uint64_t lanes[STAND_IN_LANES];
} KeccakP1600_state;
typedef KeccakP1600_state stand_in_state;
#endif

#define KeccakP1600_StaticInitialize()
void KeccakP1600_Initialize(stand_in_state *state);
void KeccakP1600_AddBytes(stand_in_state *state, const unsigned char *data, unsigned offset,
                          unsigned length);
void KeccakP1600_Permute_24rounds(stand_in_state *state);
void KeccakP1600_ExtractBytes(const stand_in_state *state, unsigned char *data, unsigned offset,
                              unsigned length);

#endif
