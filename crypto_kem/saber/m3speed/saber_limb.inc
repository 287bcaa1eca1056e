/* What the kernels share. Comments call (q + 1) / 2, the most that a reduction leaves, one unit, U.
 *
 * Every instruction is 32 bits wide and pointers live in high registers, so that no load or store
 * straddles a word. */
#include "asm.inc"
#include "saber_ntt16_constants.inc"
#include "plantard_m3.inc"

    .cpu cortex-m3

@ table = the constants of limb number `limb`. Clobbers `temp`.
.macro find_limb table, limb, temp
    address_of \table, saber_m3_limb_tables
    movw \temp, #LIMB_TABLE_BYTES
    mla \table, \limb, \temp, \table
.endm
