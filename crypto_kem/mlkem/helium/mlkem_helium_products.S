/* Inner products of transformed vectors (FIPS 203, algorithms 11 and 12), four pairs a turn.
 *
 * All terms are summed in 32 bits, and only that sum of the odd values' products meets gamma.
 * Barrett's reduction leaves no factor. */
#include "mlkem_helium.inc"

out     .req r0
left0   .req r1                     @ the row's polynomials
left1   .req r3
left2   .req r4
left3   .req r5
right0  .req r2                     @ the vector's
right1  .req r6
right2  .req r8
right3  .req r9
gammas  .req r7
minus_q .req r10
inverse .req r11                    @ 2^31 / q, or for halfwords 2^15 / q
packed  .req r3                     @ where the row is packed, left0 alone reaches all of it
to      .req r4
stop    .req r5

va      .req q0
vs      .req q1
swapped .req q2
x       .req q3
y       .req q4
evens   .req q5
odds    .req q6
mixed   .req q7

.equ PIECE, 64                      @ coefficients of each packed polynomial that are unpacked at once

.macro load_left j
    .if !.Lpacked
        vldrw.u32 va, [left\j], #16
    .elseif \j
        vldrw.u32 va, [left0, #2 * PIECE * \j - 16]
    .else
        vldrw.u32 va, [left0], #16
    .endif
.endm

@ Each term leaves its last products in x and y; the first has just one.
.macro first_term
    load_left 0
    vldrw.u32 vs, [right0], #16
    vmullb.s16 evens, va, vs
    vrev32.16 swapped, vs
    vmullt.s16 odds, va, vs
    vldrw.u32 vs, [right1], #16
    vmullb.s16 mixed, va, swapped
    vmullt.s16 y, va, swapped
.endm

.macro term j
    load_left \j
    .if \j > 1
        vadd.i32 mixed, mixed, x
        vldrw.u32 vs, [right\j], #16
    .endif
    vmullb.s16 x, va, vs
    vadd.i32 mixed, mixed, y
    vmullt.s16 y, va, vs
    vrev32.16 swapped, vs
    vadd.i32 evens, evens, x
    vmullb.s16 x, va, swapped
    vadd.i32 odds, odds, y
    vmullt.s16 y, va, swapped
.endm

.macro sums_of terms, count
    repeat \count / 8
    first_term
    .irp j, 1, 2, 3
        .if \j < \terms
            term \j
        .endif
    .endr
    vadd.i32 mixed, mixed, x
    vqrdmulh.s32 x, odds, inverse
    vadd.i32 mixed, mixed, y
    vmla.s32 odds, x, minus_q
    vldrh.s32 y, [gammas], #8
    vmul.i32 odds, odds, y
    vqrdmulh.s32 x, mixed, inverse
    vadd.i32 evens, evens, odds
    vqrdmulh.s32 y, evens, inverse
    vmla.s32 mixed, x, minus_q
    vmla.s32 evens, y, minus_q
    vsli.32 evens, mixed, #16
    vstrw.32 evens, [out], #16
    le lr, 1b
.endm

.macro start_sums
    address_of gammas, mlkem_helium_gammas
    mov32 minus_q, -Q
    mov32 inverse, RECIPROCAL_31
    .irp j, 1, 2, 3
        add right\j, right0, #512 * \j
    .endr
.endm

.macro dot terms
function mlkem_helium_dot\terms
    .set .Lpacked, 0
    enter
    start_sums
    .irp j, 1, 2, 3
        add left\j, left0, #512 * \j
    .endr
    sums_of \terms, 256
    leave
end_function mlkem_helium_dot\terms
.endm

@ void mlkem_helium_dotN(int16_t out[256], const int16_t row[N][256], const int16_t s[N][256])
@ in: 0 <= row < Q, |s| <= NTT_BOUND    out: |out| <= SUM_BOUND    secret: out, s    stack: 100 bytes
    dot 2
    dot 3
    dot 4

.macro packed_dot terms
function mlkem_helium_packed_dot\terms
    .set .Lpacked, 1
    enter 2 * PIECE * \terms
    start_sums
    mov packed, r1
    add stop, out, #512
3:  load_thirds swapped, to
    mov left0, sp
    mov to, sp
    add r12, sp, #2 * PIECE * \terms
2:  repeat PIECE / 16
    unpack12 va, vs, x, packed, swapped
    vbic.i16 va, #0xf000
    vst20.16 {va, vs}, [to]
    vst21.16 {va, vs}, [to]!
    le lr, 1b
    add packed, #384 - PIECE * 3 / 2
    cmp to, r12
    bne 2b
    subw packed, packed, #384 * \terms - PIECE * 3 / 2
    sums_of \terms, PIECE
    cmp out, stop
    bne 3b
    leave 2 * PIECE * \terms
end_function mlkem_helium_packed_dot\terms
.endm

@ The row is at 12 bits, and its values count modulo q.
@ void mlkem_helium_packed_dotN(int16_t out[256], const uint8_t *packed, const int16_t s[N][256])
@ in: |s| <= NTT_BOUND    out: |out| <= SUM_BOUND    secret: out, packed, s    stack: 616 bytes
    packed_dot 2
    packed_dot 3
    packed_dot 4

@ void mlkem_helium_add(int16_t sum[256], const int16_t poly[256])
@ in: |sum| <= SUM_BOUND, |poly| <= NTT_BOUND    secret: sum, poly
function mlkem_helium_add
    push {r4, lr}
    repeat 32
    vldrw.u32 q0, [r0]
    vldrw.u32 q1, [r1], #16
    vadd.i16 q0, q0, q1
    vstrw.32 q0, [r0], #16
    le lr, 1b
    pop {r4, pc}
end_function mlkem_helium_add

@ The sum of one to four polynomials at 12 bits.
@ void mlkem_helium_packed_sum(int16_t out[256], const uint8_t *packed, size_t count)
@ out: |out| <= SUM_BOUND    secret: out, packed    stack: 100 bytes
function mlkem_helium_packed_sum
    enter
    load_thirds swapped, r3
    halfword minus_q, -Q
    halfword inverse, RECIPROCAL_15
    add stop, out, #512
2:  vmov.i16 evens, #0
    mov packed, r1
    vmov.i16 odds, #0
    dls lr, r2
1:  unpack12 va, vs, x, packed, swapped
    add packed, #384 - 24
    vbic.i16 va, #0xf000
    vadd.i16 evens, evens, va
    vadd.i16 odds, odds, vs
    le lr, 1b
    vqrdmulh.s16 x, evens, inverse
    adds r1, #24
    vqrdmulh.s16 y, odds, inverse
    vmla.s16 evens, x, minus_q
    vmla.s16 odds, y, minus_q
    vst20.16 {evens, odds}, [out]
    vst21.16 {evens, odds}, [out]!
    cmp out, stop
    bne 2b
    leave
end_function mlkem_helium_packed_sum
