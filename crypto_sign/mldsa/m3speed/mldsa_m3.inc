/* Arithmetic modulo Q = 2^23 - 2^13 + 1 from MUL and shifted additions, whose time is the same for
 * all operands. ../plantard/README.md has the method. */
#include "mldsa_plantard_constants.inc"

@ Takes from x the multiple of Q that is nearest to it, were Q 2^23.
.macro centre_word x, scratch
    sbfx \scratch, \x, #0, #23
    sub.w \x, \x, \scratch
    add.w \scratch, \scratch, \x, asr #10
    sub.w \x, \scratch, \x, asr #23
.endm

@ sum += t * Q / 2^24
.macro add_multiple sum, t
    add.w \sum, \sum, \t, asr #1
    sub.w \sum, \sum, \t, asr #11
    add.w \sum, \sum, \t, asr #24
.endm

@ The top 24 bits of x become x * y / 2^32 modulo Q. It spoils y. The registers q_inv and `rounding`
@ hold Q_INV and PRODUCT_ROUNDING.
.macro product x, y, scratch, rounding
    asr.w \scratch, \x, #8
    mul \x, \x, \y
    asr.w \y, \y, #7
    mul \scratch, \scratch, \y
    mul \y, \x, q_inv
    add.w \x, \rounding, \scratch, asr #9
    add_multiple \x, \y
.endm
