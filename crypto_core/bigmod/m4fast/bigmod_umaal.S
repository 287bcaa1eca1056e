/* The kernels of bigmod_bands.inc on UMAAL lo, hi, x, y. It gives hi:lo = x * y + lo + hi, which
 * cannot overflow, and takes one cycle on any operands. */
#include "asm.inc"
#include "bigmod_bands.inc"

    .cpu cortex-m4

last .req odd

.macro column_products word, by=x, f0=by0, f1=by1, f2=by2, f3=by3
    umaal \word, up0, \by, \f0
    umaal up0, up1, \by, \f1
    umaal up1, up2, \by, \f2
    umaal up2, up3, \by, \f3
.endm

@ Each column's word is stored behind the loads of the next, where the store is pipelined.
.macro four_columns first=0
    ldr even, [tp, #4]
    ldr x, [xp, #4]
    .if !\first
        str odd, [tp]
    .endif
    column_products even
    ldr odd, [tp, #8]
    ldr x, [xp, #8]
    str even, [tp, #4]
    column_products odd
    ldr even, [tp, #12]
    ldr x, [xp, #12]
    str odd, [tp, #8]
    column_products even
    ldr odd, [tp, #16]!
    ldr x, [xp, #16]!
    str even, [tp, #-4]
    column_products odd
.endm

@ By rows, with the sum's four words as the first carries, and the inverse in by3 until the last.
.macro clearing_columns
    ldr xp, [sp, #LONG]
    ldr by3, [sp, #SHORT]
    ldr up0, [tp, #4]
    ldr up1, [tp, #8]
    ldr up2, [tp, #12]
    ldr up3, [tp, #16]!
    ldr x, [xp, #4]
    ldr odd, [xp, #8]
    ldr end, [xp, #12]
    ldr xp, [xp, #16]
    movs even, #0
    .irp factor, by0, by1, by2, by3
        mul \factor, up0, by3
        column_products even, \factor, x, odd, end, xp
    .endr
    ldr xp, [sp, #LONG]
    ldr end, [sp, #END]
    adds xp, #16
.endm

.macro compare_with_end
    cmp xp, end
.endm

    kernels
