/* Plantard's reduction from MUL and shifts. The including file names the registers q and rounder.
 *
 * Let t = x / q modulo 2^32, so that t q = x + r 2^32 for an integer r = -x / 2^32 modulo q, of size
 * at most U. For |x| up to 9 q 2^16, r is the high half of ((t >> 16) + 10) q.
 *
 * A twiddle w is held as b / q modulo 2^32, where b is -2^32 w modulo q, centred. So one MUL gives the
 * t whose r is the product with w. */
.macro load_modulus
    movw q, #Q
    mov.w rounder, #10
.endm

@ The high half of `out` becomes the r of x times `factor`; the low half is noise.
.macro plantard out, x, factor
    mul \out, \x, \factor
    add.w \out, rounder, \out, asr #16
    mul \out, \out, q
.endm
