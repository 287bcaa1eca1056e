/* Packed polynomials to coefficients, for mldsa_unpack.h. */
#include "mldsa_neon_fields.inc"

    out .req x0
    in .req x1
    layout .req x4
    vector offset, 0
    vector most, 1

.macro start_unpacking bits, middle
    address_of layout, mldsa_neon_layout\bits
    broadcast32 offset, \middle
    mov turns, #8
.endm

.macro next_fields g, bits, from
    unpack \g, \bits, \from, layout
    add \from, \from, #4 * \bits
.endm

.macro store_from_offset
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    apply_to_pair sub, 4s, a\n, offset, a\n
    .endr
    next_bank stp, a, out
.endm

// out = middle - 2^shift field
.macro unpacker name, bits, middle, shift=0
function \name
    start_unpacking \bits, \middle
1:  next_fields a, \bits, in
    .if \shift
    each shl, 4s, a, a, #\shift
    .endif
    store_from_offset
    next_turn 1b
    ret
end_function \name
.endm

// void mldsa_neon_unpack_NAME(int32_t out[256], const uint8_t in[32 bits])
// in: any bytes    secret: in, out
    unpacker mldsa_neon_unpack_secret2, 3, 2
    unpacker mldsa_neon_unpack_secret4, 4, 4
    unpacker mldsa_neon_unpack_minus_t1, 10, 0, 13
    unpacker mldsa_neon_unpack_t0, 13, (1<<12)
    unpacker mldsa_neon_unpack_mask18, 18, (1<<17)
    unpacker mldsa_neon_unpack_mask20, 20, (1<<19)

// The same as a mask, and it gives the largest |out|.
// uint32_t mldsa_neon_unpack_responseBITS(int32_t out[256], const uint8_t in[32 bits])
// in: any bytes
.irp bits, 18, 20
function mldsa_neon_unpack_response\bits
    start_unpacking \bits, (1<<(\bits-1))
    movi most.4s, #0
1:  next_fields a, \bits, in
    each uabd, 4s, u, a, offset.4s
    store_from_offset
    track_largest most, u
    next_turn 1b
    largest_lane w0, most
    ret
end_function mldsa_neon_unpack_response\bits
.endr

// Two secrets, as the digits of low + 2^9 high.
// void mldsa_neon_unpack_pairETA(int32_t out[256], const uint8_t *low, const uint8_t *high)
// in: any bytes    secret: low, high, out
.macro pair_unpacker eta, bits
function mldsa_neon_unpack_pair\eta
    start_unpacking \bits, (\eta+(\eta<<DIGIT_BITS))
1:  next_fields a, \bits, in
    next_fields u, \bits, x2
    each sli, 4s, a, u, #DIGIT_BITS
    store_from_offset
    next_turn 1b
    ret
end_function mldsa_neon_unpack_pair\eta
.endm

    pair_unpacker 2, 3
    pair_unpacker 4, 4
