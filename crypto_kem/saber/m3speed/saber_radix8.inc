/* Three layers of Cooley-Tukey butterflies on eight coefficients at a time: the passes over one
 * limb that both transforms are made of. A row of twiddles is a heap of seven. */
#include "saber_limb.inc"

x0      .req r0
x1      .req r1
x2      .req r2
x3      .req r3
x4      .req r4
x5      .req r5
x6      .req r6
x7      .req r7
w       .req r8
t       .req r9
q       .req r10
rounder .req r11
data    .req r12
row     .req lr

.equ STOP, 0                            @ on the stack: `data` at the start of a pass's last turn

@ For a routine of (int16_t limb[128], unsigned number) whose first row is at offset `first_row`.
.macro enter_limb first_row
    push.w {r3-r11, lr}
    mov.w data, r0
    find_limb row, r1, t
    mov.w rounder, #ROUNDER
    ldr q, [row, #LIMB_PRIME]
    add.w row, row, #\first_row
.endm

.macro leave_limb
    pop.w {r3-r11, pc}
.endm

@ Loads or stores x0..x7, `stride` bytes apart from `at`. With `reversed`, in bit-reversed order.
.macro each_of_eight access, at, stride, reversed
    .if \reversed
        in_this_order \access, \at, \stride, x0, x4, x2, x6, x1, x5, x3, x7
    .else
        in_this_order \access, \at, \stride, x0, x1, x2, x3, x4, x5, x6, x7
    .endif
.endm

.macro in_this_order access, at, stride, registers:vararg
    .set .Lplace, \at
    .irp x, \registers
        \access \x, [data, #.Lplace]
        .set .Lplace, .Lplace + \stride
    .endr
.endm

@ The layers of one column, with the row's first twiddle in w. Outputs are within |x0| + 3U.
.macro three_layers
    .irp x, x4, x5, x6, x7
        mul \x, \x, w
    .endr
    plantard_finish_butterfly x0, x4, t
    plantard_finish_butterfly x1, x5, t
    plantard_finish_butterfly x2, x6, t
    plantard_finish_butterfly x3, x7, t

    ldr w, [row, #4]
    ldr t, [row, #8]
    mul x2, x2, w
    mul x3, x3, w
    mul x6, x6, t
    mul x7, x7, t
    plantard_finish_butterfly x0, x2, t
    plantard_finish_butterfly x1, x3, t
    plantard_finish_butterfly x4, x6, t
    plantard_finish_butterfly x5, x7, t

    ldr w, [row, #12]
    ldr t, [row, #16]
    mul x1, x1, w
    mul x3, x3, t
    last_layer
.endm

@ The third layer, once x1 and x3 have been multiplied by their twiddles.
.macro last_layer
    ldr w, [row, #20]
    ldr t, [row, #24]
    mul x5, x5, w
    mul x7, x7, t
    plantard_finish_butterfly x0, x1, t
    plantard_finish_butterfly x2, x3, t
    plantard_finish_butterfly x4, x5, t
    plantard_finish_butterfly x6, x7, t
.endm

@ Eight turns, each over two neighbouring columns that share a row. From turn to turn, `data` moves
@ by `step` bytes and `row` by `row_step`. Leaves `data` where it was.
.macro pass layers, stride, step, row_step, reversed
    add.w t, data, #7 * \step
    str t, [sp, #STOP]
1:  ldr w, [row]
    each_of_eight ldrsh, 0, \stride, \reversed
    ldr t, [sp, #STOP]
    cmp.w data, t                       @ nothing below sets the flags
    \layers
    each_of_eight strh, 0, \stride, \reversed
    add.w data, data, #\step            @ also keeps the next load from waiting for a store
    ldr w, [row]
    each_of_eight ldrsh, (2 - \step), \stride, \reversed
    \layers
    each_of_eight strh, (2 - \step), \stride, \reversed
    .if \row_step
        add.w row, row, #\row_step
    .endif
    bne.w 1b
    sub.w data, data, #8 * \step
.endm
