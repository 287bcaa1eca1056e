/* The secrets' sampler, CoeffFromHalfByte (FIPS 204, algorithm 15). */
#include "mldsa_helium.inc"

kept    .req r0
next    .req r4
block   .req r2
carry   .req r3
limit   .req r5
each_byte .req r6
full    .req r7
verdicts .req q0
before  .req q3

@ size_t keep_nibbles(uint8_t *kept, size_t count, const uint8_t block[136])
@ Appends the kept nibbles, a byte each, until there are 256; up to 16 more are written. Gives the
@ new count. Each nibble is scattered to the number of those that are kept before it. Lanes are
@ stored in order, so the next covers one that is rejected.
@ secret: the nibbles. The verdicts are declassify_secret_candidates_kept.    stack: 20 bytes
function MLDSA_NAME(keep_nibbles)
    push {r4-r7, lr}
    adds next, kept, r1
    add full, kept, #MLDSA_N
    movs limit, #15 - 3 * (MLDSA_ETA - 2)
    mov each_byte, #0x01010101
    mov.w lr, #136 / 8
    dls lr, lr
1:  vldrb.u16 x, [block], #8
    vshr.u16 y, x, #4
    vsli.16 x, y, #8
    vbic.i16 x, #0xf0
    vsub.i8 verdicts, x, limit
    vshr.u8 verdicts, verdicts, #7
    vmul.i32 before, verdicts, each_byte    @ running sums within each word
    vshr.u32 y, before, #24
    vmul.i32 y, y, each_byte
    vsub.i8 before, before, verdicts
    .rept 3
        movs carry, #0
        vshlc y, carry, #32
        vadd.i8 before, before, y
    .endr
    vstrb.8 x, [next, before]
    vaddva.u8 next, verdicts
    cmp next, full
    bhs 2f
    le lr, 1b
2:  subs r0, next, kept
    pop {r4-r7, pc}
end_function MLDSA_NAME(keep_nibbles)

out     .req r0
in      .req r1
offsets .req q3
byte    .req q4

@ A key holds eta - s, which is the nibble modulo 2 eta + 1. 13/64 is near enough to a fifth.
.macro pack_nibble n
    vldrb.u32 x, [in, places]
    adds in, #1
#if MLDSA_ETA == 2
    vqdmulh.s32 y, x, r2
    vmla.s32 x, y, r3
#endif
    write_field x, out, offsets, byte
.endm

@ void pack_nibbles(uint8_t out[S_BYTES], const uint8_t kept[256])
@ secret: both    stack: 100 bytes
function MLDSA_NAME(pack_nibbles)
    enter
    mov r2, #13 << 25
    mvn r3, #5 - 1
    open_stream in, places, 8
    open_stream out, offsets, MLDSA_S_BITS
    start_runs 8
    each_of_a_run pack_nibble
    end_runs in, out
    leave
end_function MLDSA_NAME(pack_nibbles)
