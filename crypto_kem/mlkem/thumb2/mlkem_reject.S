/* Compares 12-bit values with q: to sample the matrix (FIPS 203, algorithm 7), and to check a key
 * (section 7.2). Three words hold eight values. */
#include "mlkem_thumb2.inc"

out     .req r0
in      .req r1
stop    .req r2
value   .req r3
q       .req r4
word0   .req r5
word1   .req r6
word2   .req r7
start   .req r12

.macro keep candidate
    cmp \candidate, q
    it lo
    strhlo \candidate, [out], #2
.endm

@ Each value is cut out before the one before it is judged, which a Cortex-M7 does side by side. Two
@ of them have their low bits in the top of one word, and their other bits in the next.
.macro keep_eight
    ldm.w in!, {word0, word1, word2}
    ubfx value, word0, #0, #12
    keep value
    ubfx value, word0, #12, #12
    lsr.w word0, word0, #24
    bfi word0, word1, #8, #4
    keep value
    ubfx value, word1, #4, #12
    keep word0
    ubfx word0, word1, #16, #12
    lsr.w word1, word1, #28
    keep value
    bfi word1, word2, #4, #8
    keep word0
    ubfx value, word2, #8, #12
    keep word1
    lsr.w word2, word2, #20
    keep value
    keep word2
.endm

@ size_t mlkem_keep_below_q(int16_t *out, const uint8_t *in, size_t size)
@ Its time and addresses depend on the input.    secret: nothing
function mlkem_keep_below_q
    push {r4-r7}
    mov start, out
    movw q, #Q
    add.w stop, in, r2
1:  keep_eight
    keep_eight
    cmp in, stop
    bne 1b
    sub r0, out, start
    lsrs r0, r0, #1
    pop {r4-r7}
    bx lr
end_function mlkem_keep_below_q

@ Adding 2^12 - q makes just the values from q on wrap, which clears their top bit. Only those carry
@ into their neighbours, so all are added at once.
gap0    .req r8         @ 2^12 - q in each of eight fields
gap1    .req r9
gap2    .req r10
wraps0  .req r11        @ the bits that an addition has cleared
wraps1  .req r12
wraps2  .req lr

@ uint32_t mlkem_beyond_q(const uint8_t *in, size_t size)
@ secret: in
function mlkem_beyond_q
    enter_kernel
    add.w stop, r0, r1
    mov.w in, r0
    mov32 gap0, GAPS_0
    mov32 gap1, GAPS_1
    mov32 gap2, GAPS_2
    .irp n, 0, 1, 2
        mov.w wraps\n, #0
    .endr
1:  .rept 2
        ldr.w word1, [in, #4]
        ldr.w word2, [in, #8]
        ldr word0, [in], #12
        .irp n, 0, 1, 2
            .if \n == 0
                adds.w value, word0, gap0
            .else
                adcs.w value, word\n, gap\n
            .endif
            bic.w value, word\n, value
            orr.w wraps\n, wraps\n, value
        .endr
    .endr
    cmp in, stop
    bne 1b
    mov32 value, 0x00800800             @ the top bits of the values in each of the three words
    and.w r0, wraps0, value
    mov32 value, 0x08008008
    and.w wraps1, wraps1, value
    mov32 value, 0x80080080
    and.w wraps2, wraps2, value
    orr.w r0, r0, wraps1
    orr.w r0, r0, wraps2
    leave_kernel
end_function mlkem_beyond_q
