/* Products of blocks, modulo X^d - y, where d is 4 or 8 and y is the block's point.
 *
 * One factor is first expanded to the 2d words b[d-1], ..., b[0], y * b[d-1], ..., y * b[0].
 * Coefficient k of the product is then the dot product of the other factor with the d words from
 * d - 1 - k on. VMLALDAV gives it in 64 bits, and Montgomery's reduction takes four at a time. */
#include "bigmod_helium_params.h"

#if HELIUM_SERVES_SET
#include "bigmod_helium.inc"

out     .req r0
in      .req r1
parts   .req r2
minus_q .req r3
scale   .req r4
scale_q .req r5
point   .req r6                     @ times the scale
point_q .req r7
table   .req r12

@ Expands q0, a reversed vector. The next one arrives in q1 with its halves exchanged, and VREV64
@ completes its reversal. A block of two vectors is stored from its second on.
.macro expand_turn
    vqrdmulh.s32 q2, q0, scale_q
    .if .Lvector == 0
        ldrd point, point_q, [table], #8
    .endif
    vmul.i32 q3, q0, scale
    .if .Llast == 0
        vldm in!, {d3}
    .endif
    vmla.s32 q3, q2, minus_q
    .if .Llast == 0
        vldm in!, {d2}
    .endif
    vqrdmulh.s32 q2, q0, point_q
    vstrw.32 q3, [out], #BLOCK_BYTES
    vmul.i32 q3, q0, point
    .if .Llast == 0
        vrev64.32 q0, q1
    .endif
    vmla.s32 q3, q2, minus_q
    .if .Lvector == (VECTORS - 1)
        vstrw.32 q3, [out], #2 * BLOCK_BYTES - 16
    .else
        vstrw.32 q3, [out], #-BLOCK_BYTES - 16
    .endif
.endm

@ void helium_expand(helium_expanded out[], const helium_polynomial in[], size_t parts)
@ in: parts is 1 to 4; `in` is what helium_forward gave
@ out: the expansion of each block, times 2^32 / 48; |out| < 2q/3
@ secret: in
function BIGMOD_NAME(helium_expand)
    push {r4-r7, lr}
    address_of table, bigmod_helium_expansions
    adds out, #BLOCK_BYTES - 16
1:  ldm table!, {minus_q, scale, scale_q}
    vldm in!, {d3}
    vldm in!, {d2}
    vrev64.32 q0, q1
    each_vector expand_turn, BLOCKS, VECTORS
    subs parts, #1
    bne 1b
    pop {r4-r7, pc}
end_function BIGMOD_NAME(helium_expand)

x        .req r0
expanded .req r1
moduli   .req r12
q_inv    .req r3
block    .req q0                    @ of x
block_up .req q1                    @ its second vector
even     .req q2                    @ windows on the expansion
odd      .req q3
low      .req q4                    @ the halves of four dot products
high     .req q5
modulus  .req q6

@ The words that meet that vector of the block, for the coefficient in `lane`.
.macro load_window window, lane, vector
    vldrw.u32 \window, [expanded, #BLOCK_BYTES - 4 - 16 * .Lvector - 4 * \lane + 16 * \vector]
.endm

@ Leaves four dot products in `low` and `high`, while it reduces and stores the four before.
@ `x` stands at those, and so a vector behind.
.macro product_turn
    .if .Lvector == 0
        vldrw.u32 block, [x, #16 * (1 - .Lfirst)]
    .endif
    .if .Lfirst == 0
        vmul.i32 low, low, q_inv
    .endif
    load_window even, 0, 0
    .if .Lfirst == 0
        vmulh.s32 low, low, modulus
    .endif
    load_window odd, 2, 0
    vmlaldav.s32 r4, r5, block, even
    .if .Lfirst == 0
        vsub.i32 high, high, low
    .endif
    vmlaldav.s32 r8, r9, block, odd
    load_window even, 1, 0
    vmlaldav.s32 r6, r7, block, even
    .if VECTORS == 1
        vldrw.u32 odd, [expanded], #2 * BLOCK_BYTES
        vmlaldav.s32 r10, r11, block, odd
    .else
        load_window odd, 3, 0
        vmlaldav.s32 r10, r11, block, odd
        .if .Lvector == 0
            vldrw.u32 block_up, [x, #16 * (2 - .Lfirst)]
        .endif
        load_window even, 0, 1
        vmlaldava.s32 r4, r5, block_up, even
        load_window odd, 2, 1
        vmlaldava.s32 r8, r9, block_up, odd
        load_window even, 1, 1
        vmlaldava.s32 r6, r7, block_up, even
        load_window odd, 3, 1
        vmlaldava.s32 r10, r11, block_up, odd
        .if .Lvector == 1
            adds expanded, #2 * BLOCK_BYTES
        .endif
    .endif
    .if .Lfirst == 0
        vstrw.32 high, [x], #16
    .endif
    vmov q4[2], q4[0], r4, r8
    vmov q5[2], q5[0], r5, r9
    vmov q4[3], q4[1], r6, r10
    vmov q5[3], q5[1], r7, r11
.endm

@ void helium_multiply(helium_polynomial x[], const helium_expanded by[], size_t parts)
@ in: parts is 2 or 4; x is what helium_forward gave, and `by` what helium_expand gave
@ out: x = x * by / 2^32, block by block; |x| < 5q/4
@ secret: x, by
function BIGMOD_NAME(helium_multiply)
    push {r4-r11, lr}
    vpush {d8-d13}
    address_of moduli, bigmod_helium_moduli
1:  ldrd r4, q_inv, [moduli], #8
    vdup.32 modulus, r4
    each_vector product_turn, BLOCKS, VECTORS
    vmul.i32 low, low, q_inv
    vmulh.s32 low, low, modulus
    subs parts, #1
    vsub.i32 high, high, low
    vstrw.32 high, [x], #16
    bne 1b
    vpop {d8-d13}
    pop {r4-r11, pc}
end_function BIGMOD_NAME(helium_multiply)

#else
#include "stack_note.inc"
#endif
