/* Linear steps on one share. Each call sees a single share, beside public or random words. */
#include "masking.inc"

to    .req r0
from  .req r1
count .req r2

@ void saber_share_absorb(void *state, const void *in, size_t first, size_t count)
    on_a_share saber_share_absorb, saber_share_xor_lanes

@ void saber_share_extract(const void *state, void *out, size_t first, size_t count)
    on_a_share saber_share_extract, saber_share_extract_lanes

@ void saber_share_copy(void *to, const void *from, size_t words)    words is even
function saber_share_copy
    enter_gadget
1:  ldm from!, {r3, r4}
    stm to!, {r3, r4}
    subs count, #2
    bne 1b
    leave_gadget
end_function saber_share_copy

@ void saber_share_xor(void *to, const void *from, size_t words)
@ `to` may lie at any address.
function saber_share_xor
    enter_gadget
1:  ldr r3, [from], #4
    ldr r4, [to]
    eors r4, r3
    str r4, [to], #4
    subs count, #1
    bne 1b
    leave_gadget
end_function saber_share_xor

@ void saber_share_add_public(uint16_t to[256], const uint16_t from[256])
function saber_share_add_public
    enter_gadget
    add count, from, #512
1:  ldm to, {r3-r6}
    ldm from!, {r7-r10}
    uadd16 r3, r3, r7
    uadd16 r4, r4, r8
    uadd16 r5, r5, r9
    uadd16 r6, r6, r10
    stm to!, {r3-r6}
    cmp from, count
    bne 1b
    leave_gadget
end_function saber_share_add_public

@ void saber_share_clear(void *buffer, size_t size)
@ Zeroes a word-aligned buffer of a positive multiple of 128 bytes. It reads nothing.
function saber_share_clear
    movs r2, #0
    add r1, r0
1:  .set .Lword_at, 0
    .rept 32
    str r2, [r0, #.Lword_at]
    .set .Lword_at, .Lword_at + 4
    .endr
    adds r0, #128
    cmp r0, r1
    bne 1b
    bx lr
end_function saber_share_clear
