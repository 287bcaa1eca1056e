/* The registers of the transforms, and their passes over two layers.
 *
 * A column is what one register holds: COLUMN_BYTES of a polynomial, so one coefficient or two. The
 * variant's mlkem_butterflies.inc says how to load, store and multiply one. Every product is
 * Plantard's, and at most U in size. */
#include "mlkem_thumb2.inc"

x0      .req r0
x1      .req r1
x2      .req r2
x3      .req r3
x4      .req r4         @ x4 to x7 hold columns in a pass over three layers, and else twiddles
x5      .req r5
x6      .req r6
x7      .req r7
w       .req r8         @ a twiddle
t       .req r9
q       .req r10
rounder .req r11
table   .req r12        @ in a pass over three layers
stop    .req r12        @ in a pass over two
data    .req lr

#include "mlkem_butterflies.inc"

@ Loads the columns named, which lie `stride` bytes apart.
.macro load_columns stride, offset, numbers:vararg
    .irp j, \numbers
        load_column x\j, (\offset + \j * \stride)
    .endr
.endm

.macro store_columns stride, offset, numbers:vararg
    .irp j, \numbers
        store_column x\j, (\offset + \j * \stride)
    .endr
.endm

@ Runs the macro `layers` on each four columns that lie `stride` bytes apart, in the block at `data`,
@ and leaves `data` at the next block. A load right after a store would wait, so the loop's own work
@ goes between them.
.macro two_layer_block layers, stride
    add.w stop, data, #\stride - COLUMN_BYTES
1:  load_columns \stride, 0, 0, 1, 2, 3
    \layers
    store_columns \stride, 0, 1, 2, 3
    store_column_and_advance x0
    cmp.w data, stop
    load_columns \stride, 0, 0, 1, 2, 3
    \layers
    store_columns \stride, 0, 1, 2, 3
    store_column_and_advance x0
    bne.w 1b
    add.w data, data, #3 * \stride
.endm

@ Runs the macro `layers` on all 16 blocks of 16 coefficients, from `data` on. It gets the offsets of
@ its column and of its row in `table`. With a block's last column it loads [sp] into w.
.macro three_layer_pass layers, row_bytes
    add.w t, table, #16 * \row_bytes
    str.w t, [sp]
1:  \layers 0, 0
    add.w table, table, #\row_bytes
    .if COLUMN_BYTES == 2
        \layers 2, -\row_bytes
    .endif
    add.w data, data, #32
    cmp.w table, w
    bne.w 1b
.endm
