/* Plantard's reduction from MUL and shifts, for either prime q.
 *
 * Let t = x / q modulo 2^32, so that t * q = x + r * 2^32 for an integer r = -x / 2^32 modulo q,
 * with |r| <= (q + 1) / 2. Then r is the high half of ((t >> 16) + ROUNDER) * q, provided that
 *
 *     (1 - ROUNDER) * q * 2^16  <=  x  <  2^32 - ROUNDER * q * 2^16.
 *
 * The tables hold a factor w as (-w * 2^32 modulo q, centred) / q modulo 2^32, so one MUL gives the
 * t whose r is a * w modulo q. Comments call (q + 1) / 2 one unit, U.
 *
 * Every instruction is 32 bits wide and pointers live in high registers, so that no load or store
 * straddles a word. */
#include "asm.inc"
#include "ntt16_constants.inc"

    .cpu cortex-m3

@ Turns t into r * 2^16 plus noise in the low half; its user shifts that away. Needs `rounder`.
.macro plantard t, q
    add \t, rounder, \t, asr #16
    mul \t, \t, \q
.endm

@ lo, hi = lo + w * hi, lo - w * hi, once hi has been multiplied by the table's w. Both grow by U.
.macro finish_butterfly lo, hi, q, temp
    add \temp, rounder, \hi, asr #16
    mul \temp, \temp, \q
    sub \hi, \lo, \temp, asr #16
    add \lo, \lo, \temp, asr #16
.endm

@ table = the constants of limb number `limb`. Clobbers `temp`.
.macro find_limb table, limb, temp
    movw \table, #:lower16:saber_m3_limb_tables
    movt \table, #:upper16:saber_m3_limb_tables
    movw \temp, #LIMB_TABLE_BYTES
    mla \table, \limb, \temp, \table
.endm
