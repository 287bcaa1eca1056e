/* Into and out of pairs, the form that saber_schoolbook.h describes. */
#include "asm.inc"
#include "saber_schoolbook.h"

@ void saber_schoolbook_clear(saber_schoolbook_sum *sum)
function saber_schoolbook_clear
    add r1, r0, #2 * SABER_N
    movs r2, #0
1:  .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    str r2, [r0, #\offset]
    .endr
    adds r0, #32
    cmp r0, r1
    bne 1b
    bx lr
end_function saber_schoolbook_clear

@ void saber_schoolbook_finish(saber_schoolbook_sum *sum)
@ Moves each odd coefficient from bit 19 to bit 16.    secret: sum
function saber_schoolbook_finish
    push {r4, r5}
    add r12, r0, #2 * SABER_N
1:  ldm r0, {r1-r4}
    .irp pair, r1, r2, r3, r4
    lsrs r5, \pair, #SCHOOLBOOK_LANE_BITS
    pkhbt \pair, \pair, r5, lsl #16
    .endr
    stm r0!, {r1-r4}
    cmp r0, r12
    bne 1b
    pop {r4, r5}
    bx lr
end_function saber_schoolbook_finish

    out     .req r0
    in      .req r1
    odd     .req r2
    pair0   .req r3
    pair1   .req r4
    pair2   .req r5
    pair3   .req r6
    end     .req r12

@ Pair k of a block is read from the word at `byte`, which never reaches beyond the block.
.macro locate bits, k
    .set byte, 2 * \k * \bits / 8
    .if byte > \bits - 4
    .set byte, \bits - 4
    .endif
    .set bit, 2 * \k * \bits - 8 * byte
.endm

.macro unpack_chunk bits
1:  .irp k, 0, 1, 2, 3
    locate \bits, \k
    ldr pair\k, [in, #byte]
    .endr
    adds in, #\bits
    .irp k, 0, 1, 2, 3
    locate \bits, \k
    sbfx odd, pair\k, #bit + \bits, #\bits
    sbfx pair\k, pair\k, #bit, #\bits
    add pair\k, pair\k, odd, lsl #SCHOOLBOOK_LANE_BITS
    .endr
    stm out!, {pair0, pair1, pair2, pair3}
    cmp out, end
    bne 1b
    pop {r4-r6, pc}
.endm

@ void saber_schoolbook_unpack(saber_schoolbook_chunk *out, const uint8_t *in, unsigned bits)
@ in: 13 or 10 bits a field, at any address; out's own inbox only for 13
@ out: |coefficient| <= 2^(bits - 1)    secret: nothing
@ Where a pair wraps, its odd coefficient turns from -4096 into 4096, the same modulo q.
function saber_schoolbook_unpack
    push {r4-r6, lr}
    add end, out, #2 * SCHOOLBOOK_CHUNK
    cmp r2, #SABER_EQ
    bne 2f
    unpack_chunk SABER_EQ
2:  unpack_chunk SABER_EP
end_function saber_schoolbook_unpack
