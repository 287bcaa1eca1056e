/* The backend that calls the user's own XKCP through its KeccakP1600 interface. */
#include "KeccakP-1600-SnP.h"
#include "keccak_backend.h"
#include "keccak_identity.h"
#include "sponge.h"
#include "target.h"

#if SABER_CODE_IN_RAM
#error "SABER_RAM_CODE cannot move your XKCP: place its permutation with your linker script"
#endif

/* Older releases give the state's size and alignment as macros, newer ones give it a type. */
#ifdef KeccakP1600_stateSizeInBytes
#define XKCP_STATE_BYTES KeccakP1600_stateSizeInBytes
#define XKCP_STATE_ALIGNMENT KeccakP1600_stateAlignment
#else
typedef struct {
    char before;
    KeccakP1600_state state;
} alignment_probe;
#define XKCP_STATE_BYTES sizeof(KeccakP1600_state)
#define XKCP_STATE_ALIGNMENT offsetof(alignment_probe, state)
#endif

SABER_STATIC_ASSERT(xkcp_state_has_at_most_200_bytes,
                    XKCP_STATE_BYTES <= sizeof(saber_keccak_state));
SABER_STATIC_ASSERT(xkcp_state_is_aligned_to_at_most_8_bytes, XKCP_STATE_ALIGNMENT <= 8);

void saber_keccak_clear(void *state) {
    KeccakP1600_StaticInitialize();
    KeccakP1600_Initialize(state);
}

void saber_keccak_permute(void *state) {
    KeccakP1600_Permute_24rounds(state);
}

/* Some of XKCP's C implementations fault on a buffer that is not word-aligned. The lanes of such a
 * buffer travel one by one, through an aligned copy. */
typedef union {
    uint64_t alignment;
    uint8_t bytes[8];
} aligned_lane;

SABER_INLINE int is_aligned(const uint8_t *buffer) {
    return (uintptr_t)buffer % sizeof(uintptr_t) == 0;
}

SABER_INLINE void copy_lane(uint8_t *out, const uint8_t *in) {
    for (size_t i = 0; i < 8; i++) {
        out[i] = in[i];
    }
}

void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count) {
    if (is_aligned(in)) {
        KeccakP1600_AddBytes(state, in, (unsigned)(8 * first), (unsigned)(8 * count));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        aligned_lane lane;
        copy_lane(lane.bytes, in + 8 * i);
        KeccakP1600_AddBytes(state, lane.bytes, (unsigned)(8 * (first + i)), 8);
    }
}

void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count) {
    if (is_aligned(out)) {
        KeccakP1600_ExtractBytes(state, out, (unsigned)(8 * first), (unsigned)(8 * count));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        aligned_lane lane;
        KeccakP1600_ExtractBytes(state, lane.bytes, (unsigned)(8 * (first + i)), 8);
        copy_lane(out + 8 * i, lane.bytes);
    }
}

#ifndef __FRAMAC__
void SABER_KECCAK_IS_LINKED(void) {}
void saber_archives_differ_in_KECCAK_or_CORE(void) {}
#endif
