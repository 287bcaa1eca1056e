/* Columns of four 32-bit coefficients, for two layers of a transform at a time. Every instruction
 * in a loop is 32 bits wide and pointers live in high registers, so that no load or store straddles
 * a word. */
#include "asm.inc"

x0   .req r0
x1   .req r1
x2   .req r2
x3   .req r3
t    .req r4
u    .req r5
q    .req r6
data .req r12

@ Loads or stores one column: four coefficients, `stride` bytes apart from `at`.
.macro column access, at, stride, a=x0, b=x1, c=x2, d=x3
    \access \a, [data, #\at]
    \access \b, [data, #\at + \stride]
    \access \c, [data, #\at + 2 * \stride]
    \access \d, [data, #\at + 3 * \stride]
.endm

@ lo, hi = lo + term, lo - term
.macro add_and_subtract lo, hi, term
    sub.w \hi, \lo, \term
    add.w \lo, \lo, \term
.endm
