/* Rejection sampling of the public matrix. One candidate in a thousand fails, so four are stored
 * together, and sorted out one by one only then. */
#include "mldsa_m0.inc"

    out   .req r0
    in    .req r1
    q     .req r2
    x0    .req r3                       @ four candidates, from the three words in x1, x2 and x3
    x1    .req r4
    x2    .req r5
    x3    .req r6
    t     .req r7
    end   .req r12
    start .req lr

@ result = the 23 bits of `word` that end at bit `top`, with zeros for any below bit 0.
.macro top_bits result, word, top
    lsls \result, \word, #32 - \top
    lsrs \result, #9
.endm

.macro four_candidates sort_out
    ldm in!, {x1, x2, x3}
    top_bits x0, x1, 23
    lsrs x1, #24
    top_bits t, x2, 15
    orrs x1, t
    lsrs x2, #16
    top_bits t, x3, 7
    orrs x2, t
    top_bits x3, x3, 31
    .irp candidate, x0, x1, x2, x3
    cmp \candidate, q
    bhs \sort_out
    .endr
    stm out!, {x0, x1, x2, x3}
.endm

.macro one_by_one resume
    .irp candidate, x0, x1, x2, x3
    cmp \candidate, q
    bhs 9f
    stm out!, {\candidate}
9:
    .endr
    b \resume
.endm

@ size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count)
@ The contract is in mldsa_arith.h. Nothing here is secret.
function mldsa_parse_uniform
    push {r4-r7, lr}
    mov start, out
    lsls t, r2, #1
    adds t, r2
    adds t, in
    mov end, t
    ldr q, =Q
1:  four_candidates 4f
2:  four_candidates 5f
3:  cmp in, end
    bne 1b
    mov t, start
    subs r0, out, t
    lsrs r0, #2
    pop {r4-r7, pc}
4:  one_by_one 2b
5:  one_by_one 3b
end_function mldsa_parse_uniform
