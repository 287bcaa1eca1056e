/* The base case: a 16 x 16 Toeplitz matrix times a vector, four rows at a time.
 *
 * One more level of Karatsuba runs in registers. A 2 x 2 block with diagonals t[m - 1], t[m] and
 * t[m + 1] takes three multiplications:
 *
 *     A = t[m] (v0 - v1)    B = (t[m - 1] + t[m]) v1    C = (t[m] + t[m + 1]) v0
 *
 * and its rows are B + A and C - A. The lower two rows meet the same factors as the upper two, one
 * step apart. So every factor is used twice, and MULS can always overwrite one that is done. */
#include "armv6m.inc"

matrix  .req r1
vector  .req r2
middle  .req r3         @ t[m]
before  .req r4         @ t[m - 1] + t[m]
second  .req r5         @ v1
spare   .req r6         @ r0 and r7 take turns to hold v0

upper_a .req r8
upper_b .req r9
upper_c .req r10
lower_a .req r11
lower_b .req r12
lower_c .req lr

@ total += factor * other, which destroys `factor`. A total starts at step `start`.
.macro multiply_into total, factor, other, start=0
    muls \factor, \other, \factor
    .if .Lstep == \start
        mov \total, \factor
    .else
        add \total, \factor
    .endif
.endm

@ One pair of columns, from the right. `previous` is v0 of the step before.
.macro step first, previous
    .set .Lm, .Lrow + 2 + 2 * .Lstep
    ldr \first, [vector, #(28 - 4 * .Lstep)]
    lsrs second, \first, #16
    multiply_into upper_b, before, second
    ldrb before, [matrix, #(.Lm + 1)]
    adds spare, before, middle
    .if .Lstep
        multiply_into lower_c, \previous, spare, 1
    .endif
    multiply_into upper_c, spare, \first
    subs spare, \first, second
    multiply_into upper_a, middle, spare
    ldrb middle, [matrix, #(.Lm + 2)]
    adds before, before, middle
    multiply_into lower_b, second, before
    multiply_into lower_a, spare, middle
    .set .Lstep, .Lstep + 1
.endm

@ Adds B + A and C - A to two rows of the sum, which r0 points at.
.macro add_rows row, a, b, c
    ldr r3, [r0, #(2 * \row)]
    lsrs r4, r3, #16
    mov r5, \a
    add r3, \b
    adds r3, r5
    strh r3, [r0, #(2 * \row)]
    add r4, \c
    subs r4, r5
    strh r4, [r0, #(2 * \row + 2)]
.endm

.macro four_rows row
    .set .Lrow, \row
    .set .Lstep, 0
    ldrb before, [matrix, #(\row + 1)]
    ldrb middle, [matrix, #(\row + 2)]
    adds before, before, middle
    .rept 4
        step r0, r7
        step r7, r0
    .endr
    ldrb spare, [matrix, #(\row + 19)]
    adds spare, spare, middle
    multiply_into lower_c, r7, spare
    ldr r0, [sp]
    add_rows \row, upper_a, upper_b, upper_c
    add_rows (\row+2), lower_a, lower_b, lower_c
.endm

@ saber_karatsuba_16, for saber_karatsuba_levels.S alone: it keeps no register but its arguments.
@ in:  r0 the sum, r1 the matrix, r2 the vector, as in saber_karatsuba.h; any bytes and lanes
@ out: sum += matrix * vector, exact in all 16 bits
@ secret: all    stack: 8
function saber_karatsuba_16
    push {r0, lr}
    .irp row, 0, 4, 8, 12
        four_rows \row
    .endr
    pop {r0, pc}
end_function saber_karatsuba_16
