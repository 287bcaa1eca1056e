/* Rounding and the tests of a signing attempt (FIPS 204, section 7.4), for mldsa_round.h. Each is one
 * pass with its unpacking and packing. A name ends in eta, or in the bits of a field of z. */
#include "mldsa_neon_fields.inc"

    layout .req x5
    flag_bits .req x6
    vector modulus, 0

// Bank a goes from (-q, q) to [0, q), through bank u.
.macro canonical
    each add, 4s, u, a, modulus.4s
    each_pair umin, 4s, a, a, u
.endm

.macro each_from operation, shape, to, first, x
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    apply_to_pair \operation, \shape, \to\n, \first, \x\n
    .endr
.endm

    vector eta, 1
    vector below_half, 2
    vector low_bits, 3

// Algorithm 35, of product + s2. `t0` may be the start of `product`.
// void mldsa_neon_power2roundETA(uint8_t t1[320], uint8_t t0[416], const int32_t product[256],
//                                const uint8_t *s2)
// in: |product| <= INVERSE_BOUND    secret: t0, product, s2
.macro power2round most, bits
function mldsa_neon_power2round\most
    address_of layout, mldsa_neon_layout\bits
    broadcast32 modulus, Q
    broadcast32 eta, \most
    broadcast32 below_half, ((1<<12)-1)
    broadcast32 low_bits, ((1<<13)-1)
    mov turns, #8
1:  unpack u, \bits, x3, layout
    add x3, x3, #4 * \bits
    next_bank ldp, a, x2
    each add, 4s, a, a, eta.4s
    each_pair sub, 4s, a, a, u
    canonical
    each add, 4s, a, a, below_half.4s
    each ushr, 4s, u, a, #13
    each_from bic, 16b, a, low_bits, a      // 2^12 - t0
    pack u, 10, x0
    pack a, 13, x1
    next_turn 1b
    ret
end_function mldsa_neon_power2round\most
.endm

    power2round 2, 3
    power2round 4, 4

    vector gamma2, 1
    vector step, 2                  // 2 gamma2, and its reciprocal

.macro start_splitting bits
    broadcast32 modulus, Q
    broadcast32 gamma2, GAMMA2_\bits
    broadcast32 step, (2*GAMMA2_\bits)
    mov32 w9, RECIPROCAL_\bits
    ins step.s[1], w9
    mov turns, #8
.endm

// Algorithm 36 for the next bank: u takes w1, and a takes w0 + gamma2. With x = w + gamma2 modulo q,
// w1 is 0 up to x = 2 gamma2, and rises every 2 gamma2 from there. The first step is one longer than
// the rest, which is the standard's case of q - 1. A reciprocal that is rounded down gives these steps.
.macro split from
    next_bank ldp, a, \from
    each add, 4s, a, a, gamma2.4s
    canonical
    each sqdmulh, 4s, u, a, step.s[1]
    each ushr, 4s, u, u, #RECIPROCAL_SHIFT
    each mls, 4s, a, u, step.s[0]
.endm

    vector both_gammas, 3
    vector weights, 4

// `low` takes w0 in the format of z, and `nonzero` a bit for each w1 that is not 0.
// void mldsa_neon_decomposeBITS(uint8_t *w1, uint8_t *low, uint8_t nonzero[32], const int32_t w[256])
// in: |w| <= INVERSE_BOUND    secret: w1, low, nonzero, w
.macro decompose bits, high_bits
function mldsa_neon_decompose\bits
    start_splitting \bits
    broadcast32 both_gammas, ((1<<(\bits-1))+GAMMA2_\bits)
    load_weights weights
1:  split x3
    each_from sub, 4s, a, both_gammas, a
    pack a, \bits, x1
    each_pair cmtst, 4s, a, u, u
    pack u, \high_bits, x0
    pack_flags a, weights, x2
    next_turn 1b
    ret
end_function mldsa_neon_decompose\bits
.endm

    decompose 18, 6
    decompose 20, 4

    vector values, 3                // how many w1 can take
    vector one, 4

// Where bit 4n + lane of t5 is set, the lane of `high` moves by that of `move`.
.macro move_if_hinted high, move, n
    ldr t6_q, [flag_bits, #16 + 16 * \n]
    cmtst t6.4s, t6.4s, t5.4s
    and \move\().16b, \move\().16b, t6.16b
    add \high\().4s, \high\().4s, \move\().4s
.endm

// Algorithm 40.
// void mldsa_neon_use_hintBITS(uint8_t *w1, const int32_t w[256], const uint8_t hint[32])
// in: |w| <= INVERSE_BOUND
.macro use_hint bits, high_bits
function mldsa_neon_use_hint\bits
    start_splitting \bits
    address_of flag_bits, mldsa_neon_weights
    broadcast32 values, ((Q-1)/(2*GAMMA2_\bits))
    movi one.4s, #1
1:  ld1r {t5.4s}, [x2], #4
    split x1
    each_from cmge, 4s, a, gamma2, a
    each orr, 16b, a, a, one.16b            // 1 if w0 is positive, and else -1
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    move_if_hinted u\n, a\n, \n
    .endr
    each add, 4s, a, u, values.4s           // either end wraps around
    each_pair umin, 4s, u, u, a
    each sub, 4s, a, u, values.4s
    each_pair umin, 4s, u, u, a
    pack u, \high_bits, x0
    next_turn 1b
    ret
end_function mldsa_neon_use_hint\bits
.endm

    use_hint 18, 6
    use_hint 20, 4

    vector most, 0
    vector gamma1, 1
    vector digit, 2

// Subtracts a digit of `pairs`, which the factor `digit` moves to the top of a word, from a polynomial
// in the format of z. It gives the largest size that results. If that reaches gamma1, `packed` has no
// meaning.
// uint32_t mldsa_neon_respondBITS(uint8_t *packed, const int32_t pairs[256], uint32_t digit)
// in: each digit is within beta    secret: packed, pairs
.irp bits, 18, 20
function mldsa_neon_respond\bits
    address_of layout, mldsa_neon_layout\bits
    broadcast32 gamma1, (1<<(\bits-1))
    dup digit.4s, w2
    movi most.4s, #0
    mov turns, #8
1:  next_bank ldp, u, x1
    unpack a, \bits, x0, layout
    each mul, 4s, u, u, digit.4s
    each srsra, 4s, a, u, #32-DIGIT_BITS    // rounding drops the digit below, whatever its sign
    each sabd, 4s, u, a, gamma1.4s
    pack a, \bits, x0
    track_largest most, u
    next_turn 1b
    largest_lane w0, most
    ret
end_function mldsa_neon_respond\bits
.endr

    vector zero, 1

// Algorithm 39. The high part changes where r0 + c t0 leaves (-gamma2, gamma2]; if w1 is 0, -gamma2 is
// inside. `flags` says where w1 is not 0, and becomes the hint. It gives the hint's weight, and 256
// more if |c t0| reaches gamma2.
// uint32_t mldsa_neon_make_hintBITS(uint8_t flags[32], const uint8_t *r0, const int32_t ct0[256])
// in: |ct0| <= INVERSE_BOUND    secret: flags, r0, ct0
.irp bits, 18, 20
function mldsa_neon_make_hint\bits
    address_of layout, mldsa_neon_layout\bits
    address_of flag_bits, mldsa_neon_weights
    load_weights weights
    broadcast32 both_gammas, ((1<<(\bits-1))+GAMMA2_\bits)
    broadcast32 step, (2*GAMMA2_\bits)
    movi most.4s, #0
    movi zero.4s, #0
    mov turns, #8
1:  next_bank ldp, u, x2
    unpack a, \bits, x1, layout
    add x1, x1, #4 * \bits
    each_pair sub, 4s, a, u, a
    each sabd, 4s, u, u, zero.4s
    each add, 4s, a, a, both_gammas.4s      // r0 + c t0 + gamma2
    track_largest most, u
    unpack_flags u, x0, flag_bits
    each_pair add, 4s, a, a, u              // inside now means from 0 to 2 gamma2 + u
    each add, 4s, u, u, step.4s
    each_pair cmhi, 4s, a, a, u
    pack_flags a, weights, x0
    next_turn 1b

    ldp a0_q, a1_q, [x0, #-32]
    cnt a0.16b, a0.16b
    cnt a1.16b, a1.16b
    add a0.16b, a0.16b, a1.16b
    uaddlv h16, a0.16b
    fmov w0, a0_s
    largest_lane w1, most
    mov32 w9, (GAMMA2_\bits-1)
    sub w1, w9, w1
    lsr w1, w1, #31
    add w0, w0, w1, lsl #8
    ret
end_function mldsa_neon_make_hint\bits
.endr
