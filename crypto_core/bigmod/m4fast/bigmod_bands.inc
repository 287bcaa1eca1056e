/* Products of numbers of `bytes` bytes, a multiple of 64, in words from the lowest up.
 *
 * A band is four rows of the schoolbook product: four factors and four carries stay in registers,
 * while a column costs two loads, a store and four products. tp and xp lie one word below the next
 * column. The file that includes this one gives its core's columns, and then calls `kernels`:
 *
 *   four_columns first=0   adds the factors times four words at xp to those at tp, and moves both.
 *                          The last sum is in `last`, and may wait for its store until the next.
 *   clearing_columns       four first columns of the modulus, with the factors that make them zero
 *   compare_with_end       xp; it may change x */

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

@ The frame. `push {r0-r11, lr}` makes its first four words, and a fifth lies below.
    .equ END, 0
    .equ LIMIT, 4                   @ where the bands stop
    .equ LONG, 8                    @ where xp starts
    .equ SHORT, 12                  @ the next factors, or the inverse
    .equ BYTES, 16
    .equ FIFTH_ARGUMENT, 56

@ Moves tp and xp one word down, for a long operand of \bytes bytes.
.macro enter_bands bytes
    subs tp, #4
    subs xp, #4
    push {r0-r11, lr}
    add end, xp, \bytes
    push {end}
.endm

.macro leave_bands
    add sp, #20
    pop {r4-r11, pc}
.endm

@ The rest of a band, in runs of sixteen columns. Label n starts with a run of n fours.
.macro columns_to_the_end
    .irp fours, 4, 3, 2, 1
\fours:
        four_columns
    .endr
    compare_with_end
    bne 4b
.endm

.macro kernels

@ void bigmod_bands_clear(uint32_t *t, size_t bytes)
function bigmod_bands_clear
    push {r4}
    .irp zero, r2, r3, r4, r12
        mov \zero, #0
    .endr
1:  .rept 4
        stm r0!, {r2-r4, r12}
    .endr
    subs r1, #64
    bne 1b
    pop {r4}
    bx lr
end_function bigmod_bands_clear

@ void bigmod_bands_add_product(uint32_t *t, const uint32_t *a, const uint32_t *b, size_t bytes,
@                               const uint32_t *b_end)
@ t += a * b, where t has the size of a before, and that of both after. b has a multiple of 16
@ bytes.    secret: all, on UMAAL
function bigmod_bands_add_product
    enter_bands r3
    b 6f
    columns_to_the_end
    stm tp, {last, up0, up1, up2, up3}
    ldr even, [sp, #BYTES]
    ldr x, [sp, #SHORT]
    ldr xp, [sp, #FIFTH_ARGUMENT]
    cmp x, xp
    beq 7f
    subs tp, even
    adds tp, #16
    ldr xp, [sp, #LONG]
6:  ldm x!, {by0, by1, by2, by3}
    str x, [sp, #SHORT]
    .irp carry, up0, up1, up2, up3
        mov.w \carry, #0
    .endr
    four_columns first=1
    b 3b
7:  leave_bands
end_function bigmod_bands_add_product

@ void bigmod_bands_square(uint32_t *t, const uint32_t *a, size_t bytes)
@ t = a^2, where the low half of t is zero before. A band squares a block of four words, and then
@ multiplies the words above by that block of 2a. The bit which the doubling moves into the next
@ block counts in that block's square too, as its first carries.    secret: all, on UMAAL
function bigmod_bands_square
    .equ NEXT_T, LIMIT
    .equ MOVED_BIT, SHORT           @ as a mask
    enter_bands r2
    movs odd, #0
    b 6f
    columns_to_the_end
    stm tp, {last, up0, up1, up2, up3}
    ldr xp, [sp, #LONG]
    ldr tp, [sp, #NEXT_T]
    ldr odd, [sp, #MOVED_BIT]
    adds tp, #16
6:  .irp j, 0, 1, 2, 3
        ldr by\j, [xp, #4 * \j + 4]
    .endr
    str odd, [sp, #MOVED_BIT]
    .irp j, 0, 1, 2, 3
        and up\j, by\j, odd
    .endr
    four_columns first=1
    str tp, [sp, #NEXT_T]
    str xp, [sp, #LONG]
    ldr x, [sp, #MOVED_BIT]
    lsrs x, #1
    asr x, by3, #31
    .irp factor, by0, by1, by2, by3
        adcs \factor, \factor, \factor
    .endr
    str x, [sp, #MOVED_BIT]
    ldr x, [sp, #END]
    subs x, xp
    beq 7f
    lsls x, #27                     @ the fours that are left, modulo 4, are in the flags
    bcs 8f
    bmi 1b
    b 4b
8:  bmi 3b
    b 2b
7:  stm tp, {last, up0, up1, up2, up3}
    leave_bands
end_function bigmod_bands_square

@ void bigmod_bands_reduce(uint32_t *t, const uint32_t *n, uint32_t inverse, size_t bytes)
@ Adds the multiple of n that clears the low half of t. Each band's carries take the place of the
@ words that it cleared, so the two halves of t then add up to t / R modulo n.
@ inverse = -1/n modulo 2^32.    secret: all, on UMAAL
function bigmod_bands_reduce
    enter_bands r3
    adds x, tp, r3
    str x, [sp, #LIMIT]
    subs r3, #4
    str r3, [sp, #BYTES]
    b 6f
    columns_to_the_end
    ldr xp, [sp, #BYTES]
    ldr x, [sp, #LIMIT]
    str last, [tp]
    subs tp, xp
    stm tp, {up0, up1, up2, up3}
    adds tp, #12
    cmp tp, x
    beq 7f
6:  clearing_columns
    b 3b
7:  leave_bands
end_function bigmod_bands_reduce

@ uint32_t bigmod_bands_add_halves(uint32_t *r, const uint32_t *t, size_t bytes)
@ r = the sum of the halves of t. Returns all ones if that carries, and else zero.    secret: all
function bigmod_bands_add_halves
    push {r4-r11}
    adds r3, r1, r2                 @ the high half
    adds r2, r0                     @ the end of r
    cmn r0, #0                      @ no carry
1:  .rept 4
        ldm r1!, {r4-r7}
        ldm r3!, {r8-r11}
        adcs r4, r4, r8
        adcs r5, r5, r9
        adcs r6, r6, r10
        adcs r7, r7, r11
        stm r0!, {r4-r7}
    .endr
    teq r0, r2
    bne 1b
    sbcs r0, r0
    mvns r0, r0
    pop {r4-r11}
    bx lr
end_function bigmod_bands_add_halves

@ void bigmod_bands_subtract(uint32_t *r, const uint32_t *n, uint32_t mask, size_t bytes)
@ r -= n & mask.    secret: all
function bigmod_bands_subtract
    push {r4-r11}
    adds r3, r0
    cmp r0, r0                      @ no borrow
1:  .rept 4
        ldm r0, {r4-r7}
        ldm r1!, {r8-r11}
        .irp word, r8, r9, r10, r11
            and \word, \word, r2
        .endr
        sbcs r4, r4, r8
        sbcs r5, r5, r9
        sbcs r6, r6, r10
        sbcs r7, r7, r11
        stm r0!, {r4-r7}
    .endr
    teq r0, r3
    bne 1b
    pop {r4-r11}
    bx lr
end_function bigmod_bands_subtract

.endm
