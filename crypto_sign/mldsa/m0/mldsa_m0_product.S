/* Products of transforms, coefficient by coefficient: by themselves, and added to sums of three
 * bytes. */
#include "mldsa_m0.inc"

    out   .req r0
    sums  .req r0
    left  .req r1
    right .req r2
    count .req r3                       @ at first
    t     .req r3
    x     .req r4
    y     .req r5
    q     .req r6
    q_inv .req r7
    end   .req r12                      @ of `left`

@ x = the next a * b / 2^32
.macro next_product
    ldm left!, {x}
    ldm right!, {y}
    asrs t, x, #8
    muls x, y
    muls x, q_inv
    asrs y, #7
    muls t, y
    asrs x, #1
    times_modulus x, y
    asrs t, #9
    adds x, t
    adds x, #PRODUCT_ROUNDING
    asrs x, #8
.endm

.macro open_products
    push {r4-r7, lr}
    lsls count, #2
    adds count, left
    mov end, count
    ldr q_inv, =Q_INV
.endm

@ void mldsa_multiply(int32_t out[256], const int32_t a[256], const int32_t b[256])
@ out = a * b / 2^32. `out` may be `a`.
@ in: -NTT_BOUND <= a < Q, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: all
function mldsa_multiply
    movs count, #128
    lsls count, #1
    open_products
1:  .rept 4
    next_product
    stm out!, {x}
    .endr
    cmp left, end
    bne 1b
    pop {r4-r7, pc}
end_function mldsa_multiply

@ Adds the next product to the sum at byte `at`, whose low part has `low_bytes`. That keeps the
@ halfword aligned.
.macro add_to_sum at, low_bytes, low, high
    next_product
    movs t, #\at + \low_bytes
    ldrs\high t, [sums, t]
    ldr\low y, [sums, #\at]
    lsls t, #8 * \low_bytes
    adds y, t
    adds x, y
    centre_word x, t, q
    str\low x, [sums, #\at]
    lsrs x, #8 * \low_bytes
    str\high x, [sums, #\at + \low_bytes]
.endm

@ void mldsa_multiply_add24(uint8_t *sums, const int32_t a[count], const int32_t b[count], size_t count)
@ sums += a * b / 2^32, and each is then within NTT_BOUND.
@ in: 0 <= a < Q, |b| <= NTT_BOUND    secret: sums, b
function mldsa_multiply_add24
    open_products
    ldr q, =Q
    cmp left, end
    beq 3f
    lsrs t, sums, #1
    bcc 1f
    subs sums, #3                       @ the second of a pair
    b 2f
1:  add_to_sum 0, 2, h, b
    cmp left, end
    beq 3f
2:  add_to_sum 3, 1, b, h
    adds sums, #6
    cmp left, end
    bne 1b
3:  pop {r4-r7, pc}
end_function mldsa_multiply_add24
