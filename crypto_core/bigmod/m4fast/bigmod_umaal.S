/* Products of numbers of `bytes` bytes, a multiple of 64, in words from the lowest up.
 *
 * UMAAL lo, hi, x, y gives hi:lo = x * y + lo + hi, which cannot overflow, and takes one cycle on
 * any operands. A band is four rows of the schoolbook product: four factors and four carries stay
 * in registers, while a column costs two loads, a store and four products. */
#include "asm.inc"

    .cpu cortex-m4

tp   .req r0                        @ the running sum
xp   .req r1                        @ the long operand
x    .req r2
even .req r3                        @ the sum's word of an even and of an odd column
odd  .req r4
end  .req r5                        @ of xp
by0  .req r6                        @ the band's factors
by1  .req r7
by2  .req r8
by3  .req r9
up0  .req r10                       @ the four words above the column
up1  .req r11
up2  .req r12
up3  .req lr

@ The arguments stay on the stack, where `push {r0-r11, lr}` left them, above one spare word.
    .equ SPARE, 0
    .equ ARG0, 4
    .equ ARG1, 8
    .equ ARG2, 12
    .equ ARG3, 16

.macro enter_bands
    push {r0-r11, lr}
    sub sp, #4
.endm

.macro leave_bands
    add sp, #20
    pop {r4-r11, pc}
.endm

.macro column_products word, by=x
    umaal \word, up0, \by, by0
    umaal up0, up1, \by, by1
    umaal up1, up2, \by, by2
    umaal up2, up3, \by, by3
.endm

@ Each column's word is stored behind the loads of the next, where the store is pipelined.
.macro columns count
    .set .Lat, 0
    .rept \count / 2
        ldr x, [xp, #.Lat]
        ldr even, [tp, #.Lat]
        .if .Lat
            str odd, [tp, #.Lat - 4]
        .endif
        column_products even
        ldr x, [xp, #.Lat + 4]
        ldr odd, [tp, #.Lat + 4]
        str even, [tp, #.Lat]
        column_products odd
        .set .Lat, .Lat + 8
    .endr
    str odd, [tp, #.Lat - 4]
    adds xp, #.Lat
    adds tp, #.Lat
.endm

.macro clear_carries
    .irp carry, up0, up1, up2, up3
        mov.w \carry, #0
    .endr
.endm

@ Adds the factors times [xp, end) to the words at tp, in runs of sixteen columns.
.macro band
1:  columns 16
    cmp xp, end
    bne 1b
.endm

@ Zeroes \bytes bytes at \to, a multiple of 64, and moves it on. The carries must be clear.
.macro clear_words to, bytes
1:  .rept 4
        stm \to!, {up0, up1, up2, up3}
    .endr
    subs \bytes, #64
    bne 1b
.endm

@ void bigmod_umaal_multiply(uint32_t *t, const uint32_t *a, const uint32_t *b, size_t bytes)
@ t = a * b, in twice the size.    secret: all
function bigmod_umaal_multiply
    enter_bands
    adds r4, r2, r3
    str r4, [sp, #SPARE]            @ the end of b
    adds end, xp, r3
    mov r4, tp
    clear_carries
    clear_words r4, r3
2:  ldm x!, {by0, by1, by2, by3}        @ x points at the band's words of b
    str x, [sp, #ARG2]
    clear_carries
    band
    stm tp!, {up0, up1, up2, up3}
    ldr even, [sp, #ARG3]
    ldr x, [sp, #ARG2]
    ldr odd, [sp, #SPARE]
    subs xp, even
    subs tp, even
    cmp x, odd
    bne 2b
    leave_bands
end_function bigmod_umaal_multiply

@ \word = 2 * \word + \square, each sum with its own carry. x is 1.
.macro add_doubled word, square
    adcs \word, \word, \word
    umaal \word, odd, \square, x
.endm

@ void bigmod_umaal_square(uint32_t *t, const uint32_t *a, size_t bytes)
@ t = a^2. Each band multiplies a block of four words by the words above it alone. A last pass
@ doubles that sum, and adds the squares of the blocks.    secret: all
function bigmod_umaal_square
    enter_bands
    adds end, xp, r2
    mov r4, tp
    clear_carries
    clear_words r4, r2
    adds tp, #16
    b 5f
2:  columns 4                       @ until whole runs of sixteen are left
3:  subs x, end, xp
    lsls even, x, #26
    bne 2b
    cmp x, #0
    beq 4f
    band
4:  stm tp, {up0, up1, up2, up3}
    ldr tp, [sp, #ARG3]
    ldr xp, [sp, #SPARE]
    cmp xp, end
    beq 6f
    adds tp, #32
    clear_carries
5:  ldm xp!, {by0, by1, by2, by3}
    str xp, [sp, #SPARE]            @ the next block
    str tp, [sp, #ARG3]             @ where this band starts
    b 3b

6:  ldr tp, [sp, #ARG0]
    ldr xp, [sp, #ARG1]
    movs x, #1
    movs odd, #0                    @ the carry of the squares; the flag is that of the doubling
    cmn odd, #0
7:  ldm xp!, {by0, by1, by2, by3}
    mov up0, odd
    .irp carry, up1, up2, up3, odd
        mov.w \carry, #0
    .endr
    .irp factor, by0, by1, by2, by3     @ the low half of the block's square
        ldr even, [tp]
        adcs even, even
        column_products even, \factor
        str even, [tp], #4
    .endr
    ldm tp, {by0, by1, by2, by3}
    add_doubled by0, up0
    add_doubled by1, up1
    add_doubled by2, up2
    add_doubled by3, up3
    stm tp!, {by0, by1, by2, by3}
    teq xp, end                     @ keeps the carry flag
    bne 7b
    leave_bands
end_function bigmod_umaal_square

@ The factors that clear the sum's next four words: those words times the inverse, modulo 2^128.
.macro clearing_factors
    ldr x, [sp, #ARG2]
    ldm tp, {up0, up1, up2, up3}
    ldm x, {xp, x, even, odd}       @ the inverse, lowest word first
    umull by0, by1, up0, xp
    mov.w by2, #0
    mul by3, up3, xp
    umlal by1, by2, up1, xp
    umlal by2, by3, up2, xp
    mov.w up3, #0
    umaal by1, up3, up0, x
    umaal by2, up3, up1, x
    add by3, up3
    mla by3, up2, x, by3
    umlal by2, by3, up0, even
    mla by3, up1, even, by3
    mla by3, up0, odd, by3
.endm

@ void bigmod_umaal_reduce(uint32_t *t, const uint32_t *n, const uint32_t inverse[4], size_t bytes)
@ Adds the multiple of n that clears the low half of t. Each band's carries take the place of the
@ words that it cleared, so the two halves of t then add up to t / R modulo n.
@ inverse = -1/n modulo 2^128.    secret: all
function bigmod_umaal_reduce
    enter_bands
    adds r4, tp, r3
    str r4, [sp, #SPARE]            @ the end of the low half
    adds end, xp, r3
2:  clearing_factors
    ldr xp, [sp, #ARG1]
    clear_carries
    band
    ldr even, [sp, #ARG3]
    ldr odd, [sp, #SPARE]
    subs tp, even
    stm tp!, {up0, up1, up2, up3}
    cmp tp, odd
    bne 2b
    leave_bands
end_function bigmod_umaal_reduce

@ void bigmod_umaal_finish(uint32_t *r, const uint32_t *t, const uint32_t *n, size_t bytes)
@ r = the sum of the halves of t, which is below R + n, less n if it reaches R.    secret: all
function bigmod_umaal_finish
    push {r4-r11, lr}
    add lr, r0, r3                  @ the end of r
    add r12, r1, r3                 @ the high half
    cmn r0, #0                      @ no carry
1:  .rept 4
        ldm r1!, {r4-r7}
        ldm r12!, {r8-r11}
        adcs r4, r4, r8
        adcs r5, r5, r9
        adcs r6, r6, r10
        adcs r7, r7, r11
        stm r0!, {r4-r7}
    .endr
    teq r0, lr
    bne 1b
    sbc r1, r1, r1                  @ all ones unless the sum carried
    subs r0, r3                     @ this sets the carry flag: no borrow
2:  .rept 4
        ldm r0, {r4-r7}
        ldm r2!, {r8-r11}
        .irp word, r8, r9, r10, r11
            bic \word, \word, r1
        .endr
        sbcs r4, r4, r8
        sbcs r5, r5, r9
        sbcs r6, r6, r10
        sbcs r7, r7, r11
        stm r0!, {r4-r7}
    .endr
    teq r0, lr
    bne 2b
    pop {r4-r11, pc}
end_function bigmod_umaal_finish
