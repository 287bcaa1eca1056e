/* Plantard's reduction modulo an odd q below 2^14, from MUL and shifts, whose time is the same for
 * all operands on every ARMv7-M core. The including file names the registers `rounder` and `q`.
 *
 * Let t = x / q modulo 2^32, so that t q = x + r 2^32 for an integer r = -x / 2^32 modulo q, of size
 * at most U = (q + 1) / 2. Then r is the high half of ((t >> 16) + rounder) q, provided that
 *
 *     (1 - rounder) q 2^16  <=  x  <  2^32 - rounder q 2^16.
 *
 * A factor w is held as b / q modulo 2^32, where b is -2^32 w modulo q, centred (`plantard_word` in
 * scripts/tables/plantard.py). So one MUL gives the t whose r is the product with w. */

@ The high half of `out` becomes the r of `t`. The low half is noise, for its user to shift away.
.macro plantard_reduce out, t, modulus=q
    add.w \out, rounder, \t, asr #16
    mul \out, \out, \modulus
.endm

@ The high half of `out` becomes x times the factor.
.macro plantard_product out, x, factor, modulus=q
    mul \out, \x, \factor
    plantard_reduce \out, \out, \modulus
.endm

@ lo, hi = lo + w hi, lo - w hi, once a MUL has taken hi times the factor. Both grow by U.
.macro plantard_finish_butterfly lo, hi, scratch, modulus=q
    plantard_reduce \scratch, \hi, \modulus
    sub.w \hi, \lo, \scratch, asr #16
    add.w \lo, \lo, \scratch, asr #16
.endm
