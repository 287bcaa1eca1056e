/* Rejection sampling, of the matrix and of the secrets (FIPS 204, algorithms 14 and 15). */
#include "mldsa_neon_fields.inc"

    out .req x0
    in .req x1
    count .req x2
    start .req x3

// mldsa_arith.h has the contract. One candidate in 1,024 is rejected, so eight are stored at once,
// and sifted only if their largest is too large. For public data alone.
// size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count)
function mldsa_parse_uniform
    address_of x9, mldsa_neon_candidates
    ldp t0_q, t1_q, [x9]
    mov32 w4, Q
    mov start, out
1:  ldr a0_q, [in]
    ldur a1_q, [in, #8]
    add in, in, #24
    tbl a0.16b, {a0.16b}, t0.16b
    tbl a1.16b, {a1.16b}, t1.16b
    bic a0.4s, #0x80, lsl #16
    bic a1.4s, #0x80, lsl #16
    umax u0.4s, a0.4s, a1.4s
    stp a0_q, a1_q, [out]
    largest_lane w9, u0
    cmp w9, w4
    b.hs 3f
    add out, out, #32
2:  subs count, count, #8
    b.ne 1b
    sub x0, out, start
    lsr x0, x0, #2
    ret

3:  mov x5, out
    mov turns, #8
4:  ldr w9, [x5], #4
    str w9, [out]
    add x10, out, #4
    cmp w9, w4
    csel out, x10, out, lo
    next_turn 4b
    b 2b
end_function mldsa_parse_uniform

    vector limit, 0
    vector weights, 1
    vector fifteen, 2

// Spreads a block of SHAKE256 into a byte for each nibble, and sets a bit of `verdicts` for each that
// is below `limit`. It takes the 8 bytes beyond the block too, whose results are to be ignored.
// void mldsa_neon_judge_nibbles(uint8_t nibbles[288], uint8_t verdicts[36], const uint8_t block[144],
//                               uint32_t limit)
// secret: nibbles, block
function mldsa_neon_judge_nibbles
    load_weights weights
    dup limit.16b, w3
    movi fifteen.16b, #15
    mov turns, #9
1:  ldr u0_q, [x2], #16
    ushr u1.16b, u0.16b, #4
    and u0.16b, u0.16b, fifteen.16b
    zip1 a0.16b, u0.16b, u1.16b
    zip2 a1.16b, u0.16b, u1.16b
    cmhi u0.16b, limit.16b, a0.16b
    cmhi u1.16b, limit.16b, a1.16b
    stp a0_q, a1_q, [x0], #32
    gather_bits u0, u1, weights
    str u0_s, [x1], #4
    next_turn 1b
    ret
end_function mldsa_neon_judge_nibbles

// Gives the nibbles that the verdicts keep, and their number. The verdicts choose shuffles and
// addresses, so they must be public. It may write all of `out`.
// size_t mldsa_neon_sift_nibbles(uint8_t out[272], const uint8_t nibbles[272],
//                                const uint8_t verdicts[34])
// secret: out, nibbles
function mldsa_neon_sift_nibbles
    address_of x4, mldsa_neon_sieves
    address_of x5, mldsa_neon_sieve_counts
    mov start, out
    mov turns, #34
1:  ldrb w9, [x2], #1
    ldr a0_d, [in], #8
    ldr u0_d, [x4, x9, lsl #3]
    ldrb w10, [x5, x9]
    tbl a0.8b, {a0.16b}, u0.8b
    str a0_d, [out]
    add out, out, x10
    next_turn 1b
    sub x0, out, start
    ret
end_function mldsa_neon_sift_nibbles

// A key holds eta - s, which is the kept nibble modulo 2 eta + 1.
// void mldsa_neon_pack_nibblesETA(uint8_t *out, const uint8_t kept[256])
// in: kept < 15, or 9 if eta is 4    secret: out, kept
.macro pack_nibbles eta, bits
function mldsa_neon_pack_nibbles\eta
    movi limit.16b, #2 * \eta + 1
    mov turns, #8
1:  ld2 {a0.16b, a1.16b}, [in], #32
    .if \eta == 2
    .rept 2
    sub u0.16b, a0.16b, limit.16b
    sub u1.16b, a1.16b, limit.16b
    umin a0.16b, a0.16b, u0.16b
    umin a1.16b, a1.16b, u1.16b
    .endr
    .endif
    sli a0.16b, a1.16b, #\bits
    .if \bits < 4
    ushr a1.8h, a0.8h, #8
    sli a0.8h, a1.8h, #2 * \bits
    ushr a1.4s, a0.4s, #16
    sli a0.4s, a1.4s, #4 * \bits
    .endif
    .set width, 8 * \bits
    store_words a, 1, out
    next_turn 1b
    ret
end_function mldsa_neon_pack_nibbles\eta
.endm

    pack_nibbles 2, 3
    pack_nibbles 4, 4
