/* The kernels of bigmod_bands.inc on UMULL. It ends early on small operands, so they are for
 * public numbers alone. */
#include "asm.inc"
#include "bigmod_bands.inc"

    .cpu cortex-m3

last .req even
low  .req odd                       @ of a product
high .req end

@ The odd factors' products do not overlap, so one chain of carries adds both, and moves the
@ carries one place down. A second adds the even factors'.
.macro column_products
    umull low, high, x, by1
    adds last, last, up0
    adcs up0, up1, low
    adcs up1, up2, high
    umull low, high, x, by3
    adcs up2, up3, low
    adc up3, high, #0
    umull low, high, x, by0
    adds last, last, low
    adcs up0, up0, high
    umull low, high, x, by2
    adcs up1, up1, low
    adcs up2, up2, high
.endm

@ The store goes before the column's last addition, since a load right behind it would wait.
.macro four_columns first=0
    .irp at, 4, 8, 12, 16
        ldr x, [xp, #\at]
        ldr last, [tp, #\at]
        column_products
        str last, [tp, #\at]
        adc up3, up3, #0
    .endr
    adds xp, #16
    adds tp, #16
.endm

@ By rows, with the modulus in the factors' registers. The factors wait in the words they clear.
.macro clearing_columns
    ldr xp, [sp, #LONG]
    adds x, tp, #4
    adds xp, #4
    ldm x, {up0, up1, up2, up3}
    ldm xp!, {by0, by1, by2, by3}
    movs last, #0
    .irp at, 4, 8, 12, 16
        ldr x, [sp, #SHORT]
        mul x, x, up0
        str x, [tp, #\at]
        column_products
        adc up3, up3, #0
    .endr
    adds tp, #4
    subs xp, #4
    ldm tp, {by0, by1, by2, by3}
    adds tp, #12
.endm

.macro compare_with_end
    ldr x, [sp, #END]
    cmp xp, x
.endm

    kernels
