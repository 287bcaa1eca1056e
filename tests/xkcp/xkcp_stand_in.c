/* The KeccakP1600 interface on our portable permutation. It is as awkward as a real XKCP may be:
 * the state is stored complemented, and a buffer that is not word-aligned faults. */
#include "KeccakP-1600-SnP.h"

#define saber_keccak_clear stand_in_clear
#define saber_keccak_permute stand_in_permute
#define saber_keccak_xor_lanes stand_in_xor_lanes
#define saber_keccak_extract_lanes stand_in_extract_lanes
#define saber_keccak_xkcp_is_linked stand_in_is_linked
#define saber_archives_differ_in_KECCAK_or_CORE stand_in_differs
#include "keccak_portable.c" /* NOLINT(bugprone-suspicious-include) */

static void complement(void *state) {
    uint64_t *lanes = state;
    for (size_t i = 0; i < 25; i++) {
        lanes[i] = ~lanes[i];
    }
}

static void check_range(const unsigned char *data, unsigned offset, unsigned length) {
    if ((uintptr_t)data % 4 != 0 || offset + length > 200) {
        __builtin_trap();
    }
}

void KeccakP1600_Initialize(stand_in_state *state) {
    stand_in_clear(state);
    complement(state);
}

void KeccakP1600_AddBytes(stand_in_state *state, const unsigned char *data, unsigned offset,
                          unsigned length) {
    check_range(data, offset, length);
    for (unsigned i = 0; i < length; i++) {
        ((unsigned char *)state)[offset + i] ^= data[i];
    }
}

void KeccakP1600_Permute_24rounds(stand_in_state *state) {
    complement(state);
    stand_in_permute(state);
    complement(state);
}

void KeccakP1600_ExtractBytes(const stand_in_state *state, unsigned char *data, unsigned offset,
                              unsigned length) {
    check_range(data, offset, length);
    for (unsigned i = 0; i < length; i++) {
        data[i] = (unsigned char)~((const unsigned char *)state)[offset + i];
    }
}
