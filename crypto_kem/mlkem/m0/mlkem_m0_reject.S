/* Compares 12-bit values with q: to sample the matrix (FIPS 203, algorithm 7), and to check a key
 * (section 7.2). */
#include "mlkem_m0.inc"

out     .req r0
in      .req r1
value   .req r2
q       .req r3
word0   .req r4         @ three words hold eight values
word1   .req r5
word2   .req r6
t       .req r7
stop    .req r12
start   .req lr

.macro keep
    cmp value, q
    bhs 2f
    strh value, [out]
    adds out, #2
2:
.endm

.macro keep_field word, at
    .if \at < 20
        lsls value, \word, #(20 - \at)
        lsrs value, value, #20
    .else
        lsrs value, \word, #20
    .endif
    keep
.endm

@ The value that has `low_bits` in the top of one word, and its other bits in the next.
.macro keep_split word, next, low_bits
    lsrs value, \word, #(32 - \low_bits)
    lsls t, \next, #(20 + \low_bits)
    lsrs t, t, #20
    orrs value, t
    keep
.endm

@ size_t mlkem_keep_below_q(int16_t *out, const uint8_t *in, size_t size)
@ Its time and addresses depend on the input.    secret: nothing
function mlkem_keep_below_q
    push {r4-r7, lr}
    mov start, out
    adds r2, in
    mov stop, r2
    ldr q, =Q
1:  ldm in!, {word0, word1, word2}
    keep_field word0, 0
    keep_field word0, 12
    keep_split word0, word1, 8
    keep_field word1, 4
    keep_field word1, 16
    keep_split word1, word2, 4
    keep_field word2, 8
    keep_field word2, 20
    cmp in, stop
    bne 1b
    mov t, start
    subs r0, out, t
    lsrs r0, r0, #1
    pop {r4-r7, pc}
end_function mlkem_keep_below_q

@ Adding 2^12 - q makes just the values from q on wrap, which clears their top bit. Only those carry
@ into their neighbours, so two are added at once.
wraps   .req r0         @ the bits that an addition has cleared
gaps    .req r3

@ uint32_t mlkem_beyond_q(const uint8_t *in, size_t size)
@ secret: in
function mlkem_beyond_q
    push {r7, lr}
    adds r1, r0
    mov stop, r1
    movs in, r0
    movs wraps, #0
    ldr gaps, =(4096 - Q) * 0x1001
1:  .irp at, 0, 3
        ldrb value, [in, #\at]
        .irp byte, 1, 2
            ldrb t, [in, #\at + \byte]
            lsls t, t, #8 * \byte
            orrs value, t
        .endr
        adds t, value, gaps
        bics value, t
        orrs wraps, value
    .endr
    adds in, #6
    cmp in, stop
    bne 1b
    ldr t, =0x800800
    ands wraps, t
    pop {r7, pc}
end_function mlkem_beyond_q
