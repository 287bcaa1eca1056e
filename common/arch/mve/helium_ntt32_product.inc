/* Products of transforms of 256 words, word by word, by Montgomery's reduction: with
 * t = a b / Q modulo 2^32, the top words of a b and of t Q differ by just (a b - t Q) / 2^32.
 * That is a b / 2^32 modulo Q, and within Q/2 + |a b| / 2^32. */
#include "helium.inc"

sums    .req r0
left    .req r1
right   .req r2
q_inv   .req r3
left2   .req r4
right2  .req r5
va      .req q0
vb      .req q1
low     .req q2
high    .req q3
t_q     .req q4
sum     .req q5
done    .req q6
modulus .req q7

@ The rest of a product, with the loads for the next one, if there are any `more`.
.macro reduce_product more, from_left, from_right
    .if \more
        vldrw.u32 va, [\from_left], #16
    .endif
    vmul.i32 low, low, q_inv
    .if \more
        vldrw.u32 vb, [\from_right], #16
    .endif
    vmulh.s32 t_q, low, modulus
.endm

.macro product_turn
    vmul.i32 low, va, vb
    .if !.Lfirst
        vsub.i32 done, sum, t_q
    .endif
    .if .Ladds
        vldrw.u32 sum, [sums, #16 * (!.Lfirst & 1)]
        vmulh.s32 high, va, vb
    .else
        vmulh.s32 sum, va, vb
    .endif
    .if .Ladds == 2
        reduce_product 1, left2, right2
    .else
        reduce_product (!.Llast), left, right
    .endif
    .if !.Lfirst
        vstrw.32 done, [sums], #16
    .endif
    .if .Ladds
        vadd.i32 sum, sum, high
    .endif
    .if .Ladds == 2
        vmul.i32 low, va, vb
        vsub.i32 sum, sum, t_q
        vmulh.s32 high, va, vb
        reduce_product (!.Llast), left, right
        vadd.i32 sum, sum, high
    .endif
.endm

.macro start_products
    push {r4, r5, lr}
    vpush {d8-d15}
    mov32 r3, Q
    vdup.32 modulus, r3
    mov32 q_inv, Q_INV
.endm

@ Sets `sums` to the products, or adds those: with `adds` at 2, also those of `left2` and `right2`.
@ `sums` may be `left`. All move to their ends.
.macro products adds
    .set .Ladds, \adds
    vldrw.u32 va, [left], #16
    vldrw.u32 vb, [right], #16
    each_vector product_turn, 64
    vsub.i32 done, sum, t_q
    vstrw.32 done, [sums], #16
.endm

.macro end_products
    vpop {d8-d15}
    pop {r4, r5, pc}
.endm
