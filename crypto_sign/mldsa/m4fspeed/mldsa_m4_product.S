/* Products of transforms, coefficient by coefficient. A row is summed in 64 bits, and reduced once. */
#include "asm.inc"
#include "mldsa_m4_constants.inc"
#include "ntt32.inc"

    out     .req r0
    left    .req r1
    right   .req r2
    end     .req r3
    left0   .req r4                 @ two neighbours of each operand
    left1   .req r5
    right0  .req r6
    right1  .req r7
    x_lo    .req r8                 @ their sums
    x_hi    .req r9
    y_lo    .req r10
    y_hi    .req r11
    q       .req r12
    q_inv   .req lr

    .equ TERM, 1024                 @ bytes
    .equ REACH, 4                   @ the terms that one pointer reaches

.macro load_operands at
    ldr.w left0, [left, #\at]
    ldr.w left1, [left, #\at + 4]
    ldr.w right0, [right, #\at]
    ldr.w right1, [right, #\at + 4]
.endm

.macro move_operands op, bytes
    \op left, left, #\bytes
    \op right, right, #\bytes
.endm

@ Adds `count` terms of the pair at byte `at`, or starts with them. The pair before has left its
@ last sum in y_hi, to be stored behind the first loads.
.macro terms count, at, starts
    .set .Lterm, 0
    .rept \count
    load_operands (\at + .Lterm * TERM)
    .if \starts && .Lterm == 0
    .if \at > 0
    str.w y_hi, [out, #\at - 4]
    .endif
    smull x_lo, x_hi, left0, right0
    smull y_lo, y_hi, left1, right1
    .else
    smlal x_lo, x_hi, left0, right0
    smlal y_lo, y_hi, left1, right1
    .endif
    .set .Lterm, .Lterm + 1
    .endr
.endm

.macro reduce_pair at
    ntt32_montgomery x_lo, x_hi, q, q_inv, left0
    str.w x_hi, [out, #\at]
    ntt32_montgomery y_lo, y_hi, q, q_inv, left0
.endm

@ Past REACH terms, one pair goes out to the far ones, and the next pair comes back from them.
.macro two_pairs count, at
    .if \count <= REACH
    terms \count, \at, 1
    reduce_pair \at
    terms \count, (\at + 8), 1
    .else
    terms REACH, \at, 1
    move_operands add.w, (REACH * TERM)
    terms (\count - REACH), \at, 0
    reduce_pair \at
    terms (\count - REACH), (\at + 8), 1
    move_operands sub.w, (REACH * TERM)
    terms REACH, (\at + 8), 0
    .endif
    reduce_pair (\at + 8)
.endm

@ A turn takes 4 * quads coefficients.
.macro dot count, quads
    push.w {r4-r11, lr}
    mov32 q, Q
    mov32 q_inv, Q_INV
    add.w end, out, #TERM
1:  .set .Lquad_at, 0
    .rept \quads
    two_pairs \count, .Lquad_at
    .set .Lquad_at, .Lquad_at + 16
    .endr
    str.w y_hi, [out, #16 * \quads - 4]
    adds left, #16 * \quads
    adds right, #16 * \quads
    adds out, #16 * \quads
    cmp out, end
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

@ void mldsa_multiply(int32_t out[256], const int32_t a[256], const int32_t b[256])
@ out = a * b / 2^32. `out` may be `a`.
@ in: |a|, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: all
function mldsa_multiply
    dot 1, 2
end_function mldsa_multiply

#if MLDSA_BY_ROWS
@ void mldsa_dotN(int32_t out[256], const int32_t a[N][256], const int32_t b[N][256])
@ out = (the sum of the N products of polynomials) / 2^32.
@ in: |a|, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: out, b
.irp count, 4, 5, 6, 7, 8
function mldsa_dot\count
    dot \count, 1
end_function mldsa_dot\count
.endr
#endif
