/* Reductions modulo the two primes. A file names the registers q, rounder, mask and t. */
#include "plantard_m3.inc"

.macro load_prime
    movw q, #NTT_Q
    mov.w rounder, #NTT_ROUNDER
.endm

@ x is a number times a word of the tables, modulo 2^32, and becomes the product modulo 12289,
@ centred. The number may reach 2^18; where the word is NTT_Q_INVERSE, 1.5 * 2^30.
.macro plantard x
    plantard_reduce \x, \x
    asr.w \x, \x, #16
.endm

.macro times_word x, word
    mul \x, \x, \word
    plantard \x
.endm

@ 2^16 is -1 modulo 65537. A fold leaves 0 to 65535, less the high half.
.macro fold x
    uxth.w t, \x
    sub.w \x, t, \x, asr #16
.endm

@ The same around zero, so that a product with a halfword fits.
.macro centre x
    sxth.w t, \x
    sub.w \x, \x, t
    sub.w \x, t, \x, asr #16
.endm

@ Folds \x times 2^\shift, for a shift of 1 to 15.
.macro fold_up x, shift
    and.w t, mask, \x, lsl #\shift
    sub.w \x, t, \x, asr #16 - (\shift)
.endm

@ \to is \x over 2^\shift, folded: -65535 to 0, plus the high bits.
.macro fold_down to, x, shift
    and.w \to, mask, \x, lsl #16 - (\shift)
    rsb \to, \to, \x, asr #\shift
.endm

@ a + 2^shift * b and a - 2^shift * b, with no reduction.
.macro sum_and_difference a, b, shift=0
    add.w \a, \a, \b, lsl #\shift
    sub.w \b, \a, \b, lsl #(\shift) + 1
.endm
