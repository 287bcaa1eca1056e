/* Layers 3 to 8 of the forward transform, for PUBLIC operands only: on Cortex-M3, the time that
 * SMULL takes depends on its operands.
 *
 * A factor is two words: w, and w_q = round(w * 2^32 / Q). Barrett's a * w - (a * w_q >> 32) * Q
 * is within Q + |a| Q / 2^33. */
#include "radix4.inc"
#include "saber_m3_32bit_constants.inc"

    .cpu cortex-m3

w1   .req r7                            @ the first layer's twiddle; then one for each half
w1_q .req r8
w2   .req r9
w2_q .req r10
w3   .req r11
w3_q .req lr

.equ ROW, 0                             @ on the stack: the next block's factors
.equ STOP, 4                            @ `data` at the end of the pass
.equ EDGE, 8                            @ and at the end of this block's first quarter

.macro butterfly lo, hi, w, temp, unused
    smull \unused, \temp, \hi, \w\()_q
    mul \hi, \hi, \w
    mls \temp, \temp, q, \hi
    add_and_subtract \lo, \hi, \temp
.endm

.macro two_layers c, d, temp, unused
    butterfly x0, \c, w1, \temp, \unused
    butterfly x1, \d, w1, \temp, \unused
    butterfly x0, x1, w2, \temp, \unused
    butterfly \c, \d, w3, \temp, \unused
.endm

@ Finishes the column at `at`, whose second half is in c and d, and loads the next one's into e and
@ f. Its last stores wait until after those loads, which would otherwise wait for them.
.macro column_and_next at, stride, c, d, e, f
    butterfly x0, \c, w1, \e, \f
    butterfly x1, \d, w1, \e, \f
    butterfly x0, x1, w2, \e, \f
    str x0, [data, #\at]
    str x1, [data, #\at + \stride]
    butterfly \c, \d, w3, \e, \f
    column ldr, (\at + 4), \stride, x0, x1, \e, \f
    str \c, [data, #\at + 2 * \stride]
    str \d, [data, #\at + 3 * \stride]
.endm

@ Four neighbouring columns. Leaves the stack's word at `slot` in x2.
.macro four_columns stride, slot
    column ldr, 0, \stride
    column_and_next 0, \stride, x2, x3, t, u
    column_and_next 4, \stride, t, u, x2, x3
    column_and_next 8, \stride, x2, x3, t, u
    two_layers t, u, x2, x3
    ldr.w x2, [sp, #\slot]
    column str, 12, \stride, x0, x1, t, u
.endm

@ The block's factors stay in registers for all its columns.
.macro load_factors
    ldr.w t, [sp, #ROW]
    ldmia t!, {w1, w1_q, w2, w2_q, w3, w3_q}
    str.w t, [sp, #ROW]
.endm

@ void saber_m3_32_ntt_leak(int32_t poly[256])
@ in: |poly| < 1.8 Q    out: 256 residues, |poly| < 8 Q    secret: NOTHING
function saber_m3_32_ntt_leak
    push.w {r1-r11, lr}
    mov.w data, r0
    mov32 q, MODULUS
    address_of t, saber_m3_32_public_factors
    add.w u, data, #1024
    strd t, u, [sp, #ROW]

    @ Layers 3 and 4: 4 blocks of 16 columns.
1:  load_factors
    add.w t, data, #64
    str.w t, [sp, #EDGE]
2:  four_columns 64, EDGE
    add.w data, data, #16
    cmp.w data, x2
    bne.w 2b
    ldr.w t, [sp, #STOP]
    add.w data, data, #192
    cmp.w data, t
    bne.w 1b
    sub.w data, data, #1024

    @ Layers 5 and 6: 16 blocks of 4 columns.
1:  load_factors
    four_columns 16, STOP
    add.w data, data, #64
    cmp.w data, x2
    bne.w 1b
    sub.w data, data, #1024

    @ Layers 7 and 8: 64 blocks of one column. Each factor is needed briefly, which frees u for the
    @ table and w3_q for the loop's end.
    ldrd u, w3_q, [sp, #ROW]
1:  .irp at, 0, 1, 2, 3
        ldr.w w1, [u, #24 * \at]
        ldr.w w1_q, [u, #24 * \at + 4]
        ldr.w w2, [u, #24 * \at + 8]
        ldr.w w2_q, [u, #24 * \at + 12]
        column ldr, 0, 4
        butterfly x0, x2, w1, t, w3
        butterfly x1, x3, w1, t, w3
        ldr.w w1, [u, #24 * \at + 16]
        ldr.w w1_q, [u, #24 * \at + 20]
        butterfly x0, x1, w2, t, w3
        butterfly x2, x3, w1, t, w3
        stmia data!, {x0, x1, x2, x3}
    .endr
    add.w u, u, #96
    cmp.w data, w3_q
    bne.w 1b
    pop.w {r1-r11, pc}
end_function saber_m3_32_ntt_leak
