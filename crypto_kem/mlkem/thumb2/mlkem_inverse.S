/* The inverse transform (FIPS 203, algorithm 10) by Gentleman-Sande butterflies, in passes over 3, 2
 * and 2 layers. Sums double with each layer, so each of the first two passes reduces its one column
 * that is a sum of all. The second also scales: that column by its reduction, and the others through
 * their twiddles. */
#include "mlkem_columns.inc"

@ A row has the twiddles in the order of their use.
@ out: x1 is within 4U, x2 and x3 within 2U, and the others within U
.macro three_layers column, row
    load_columns 4, \column, 0, 1, 2, 3
    ldr w, [table, #\row]
    ldr x4, [table, #\row + 4]
    ldr x5, [table, #\row + 8]
    four_inverse_butterflies w, x4, x5, spare=x6
    load_columns 4, \column, 4, 5, 6, 7
    ldr w, [table, #\row + 12]
    inverse_butterfly x4, x5, w
    ldr w, [table, #\row + 16]
    inverse_butterfly x6, x7, w, leaves_high=1
    ldr w, [table, #\row + 20]
    inverse_butterfly x4, x6, w, leaves_high=1
    inverse_butterfly x5, x7, w, takes_high=1, leaves_high=1
    ldr w, [table, #\row + 24]
    inverse_butterfly x0, x4, w
    inverse_butterfly x1, x5, w
    inverse_butterfly x2, x6, w, takes_high=1
    inverse_butterfly x3, x7, w, takes_high=1
    mov32 w, PLANTARD_ONE
    multiply_column x0, w
    .if \column + COLUMN_BYTES == 4
        ldr.w w, [sp]
    .endif
    store_columns 4, \column, 0, 1, 2, 3, 4, 5, 6, 7
.endm

@ Twiddles: x4 and x5, scaled; x6, and the same scaled in x7; the scale in w.
.macro two_layers_scaling
    inverse_butterfly x0, x1, x4
    inverse_butterfly x2, x3, x5, leaves_high=1
    inverse_butterfly x1, x3, x6, takes_high=1
    inverse_butterfly x0, x2, x7
    multiply_column x0, w
.endm

@ Twiddles: x4 and x5, then x6.
.macro two_layers
    four_inverse_butterflies x4, x5, x6, spare=x7
.endm

@ void mlkem_inverse(int16_t poly[256])
@ The inverse transform, divided by the factor of the variant's products.
@ in: |poly| <= SUM_BOUND    out: |poly| <= 8 * U    secret: poly
function mlkem_inverse
    enter_kernel
    mov.w data, r0
    load_modulus
    address_of table, mlkem_inverse_twiddles
    three_layer_pass three_layers, 28
    sub.w data, data, #512
    address_of t, mlkem_scaling_twiddles
2:  ldm.w t!, {x4, x5, x6, x7, w}
    str.w t, [sp]
    two_layer_block two_layers_scaling, 32
    ldr.w t, [sp]
    address_of x0, mlkem_scaling_twiddles + 4 * 20
    cmp.w t, x0
    bne.w 2b
    sub.w data, data, #512
    address_of t, mlkem_inverse_twiddles + 16 * 28
    ldm.w t, {x4, x5, x6}
    two_layer_block two_layers, 128
    leave_kernel
end_function mlkem_inverse
