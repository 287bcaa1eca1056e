/* What the two transforms share: the shape of a part, and the loops of a pass over it.
 *
 * A part is 64 rows of three words. Eight rows in a run are a block, and those eight apart a
 * column. A turn takes one word from each row of a block or column, through three layers. */
#include "asm.inc"
#include "bigmod_ntt_constants.inc"

    .cpu cortex-m3

    .equ ROW, 12                    @ bytes
    .equ BLOCK, 8 * ROW
    .equ PART, 8 * BLOCK
    .equ PIECE, 2 * PART            @ a part modulo 12289, and then modulo 65537
    .equ PRIME_BITS, 15             @ of a fixed word; the others are modulo 65537

@ Modulo 12289, a part's table has nine rows for the first two layers of a turn, and nine for the
@ third. The first row is the columns', and the others the blocks'.
    .equ TWIDDLES, 16               @ bytes in a row
    .equ THIRD_LAYER, 9 * TWIDDLES

at    .req r0
table .req r1
x0    .req r2
x1    .req r3
x2    .req r4
x3    .req r5
x4    .req r6
x5    .req r7
x6    .req r8
x7    .req r9
end   .req r10
t     .req r11

@ Points \to at entry \index of a table whose entries have \size bytes. Overwrites t.
.macro entry_of to, symbol, index, size
    movw t, #\size
    mul \to, \index, t
    ldr.w t, =\symbol
    add.w \to, \to, t
.endm

@ Loads the registers x\n in the given order, \stride bytes apart.
.macro load_eight stride, order:vararg
    .set .Loffset, 0
    .irp n, \order
        ldr.w x\n, [at, #.Loffset]
        .set .Loffset, .Loffset + \stride
    .endr
.endm

@ Stores them, and moves on a word. Every order starts with 0.
.macro store_eight stride, order:vararg
    .set .Loffset, 0
    .irp n, \order
        .if \n
            str.w x\n, [at, #.Loffset]
        .endif
        .set .Loffset, .Loffset + \stride
    .endr
    str x0, [at], #4
.endm

@ Runs \turn on all columns with the same table.
.macro over_all_columns turn:vararg
    add.w end, at, #BLOCK
1:  \turn
    cmp.w at, end
    bne.w 1b
    sub.w at, at, #BLOCK
.endm

@ Runs \turn on eight blocks or columns, which start \step bytes apart, each with \row bytes of the
@ table. The first word of the frame is its own.
.macro over_eight step, row, turn:vararg
    add.w t, at, #8 * \step
    str.w t, [sp]
1:  add.w end, at, #ROW
2:  \turn
    cmp.w at, end
    bne.w 2b
    ldr.w t, [sp]
    .if \step - ROW
        add.w at, at, #\step - ROW
    .endif
    .if \row
        add.w table, table, #\row
    .endif
    cmp.w at, t
    bne.w 1b
    sub.w at, at, #8 * \step
.endm

.macro enter_kernel
    push.w {r3-r11, lr}
.endm

.macro leave_kernel
    pop.w {r3-r11, pc}
.endm
