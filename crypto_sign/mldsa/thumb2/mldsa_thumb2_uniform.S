/* Rejection sampling of the public matrix. One candidate in a thousand fails, so four are tested
 * together, and sorted out one by one only then. */
#include "asm.inc"
#include "mldsa_params.h"

    out     .req r0
    in      .req r1
    q       .req r2
    x0      .req r3                 @ four candidates, from the three words in x1, x2 and x3
    x1      .req r4
    x2      .req r5
    x3      .req r6
    start   .req r7
    end     .req r12

.macro four_candidates sort_out
    ldm in!, {x1, x2, x3}
    ubfx x0, x1, #0, #23
    lsrs x1, x1, #24
    bfi x1, x2, #8, #15
    lsrs x2, x2, #16
    bfi x2, x3, #16, #7
    ubfx x3, x3, #8, #23
    cmp x0, q
    ittt lo
    cmplo x1, q
    cmplo x2, q
    cmplo x3, q
    bhs \sort_out
    stm out!, {x0, x1, x2, x3}
.endm

.macro one_by_one resume
    .irp candidate, x0, x1, x2, x3
    cmp \candidate, q
    it lo
    stmlo out!, {\candidate}
    .endr
    b \resume
.endm

@ size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count)
@ The contract is in mldsa_arith.h. Nothing here is secret.
function mldsa_parse_uniform
    push {r4-r7}
    mov start, out
    add.w r2, r2, r2, lsl #1
    add.w end, in, r2
    mov32 q, MLDSA_Q
1:  four_candidates 4f
2:  four_candidates 5f
3:  cmp in, end
    bne 1b
    subs r0, out, start
    lsrs r0, r0, #2
    pop {r4-r7}
    bx lr
4:  one_by_one 2b
5:  one_by_one 3b
end_function mldsa_parse_uniform
