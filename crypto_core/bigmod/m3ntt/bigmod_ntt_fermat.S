/* The Fermat transform, modulo 65537, where 2 has order 32.
 *
 * The columns take three layers whose twiddles are powers of two, so each part has its own code for
 * them. Then each block is twisted by the powers of its root. That makes it cyclic, and the twiddles
 * of its three layers powers of two again. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

mask .req r12
w    .req lr

    .equ TWISTS, 7 * 2              @ bytes for a block

@ The assembler keeps a bound on each register, in units of 2^8. A product by a power of two is
@ folded only if it could pass UNFOLDED, and is else free.
    .equ UNFOLDED, 3 << 17
    .equ BETWEEN_PASSES, 1 << 19

.macro assume bound, registers:vararg
    .irp n, \registers
        .set .Lbound\n, \bound
    .endr
.endm

.macro demand bound
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if .Lbound\n > \bound
            .error "a Fermat transform outgrows its bound"
        .endif
    .endr
.endm

.macro butterfly a, b, shift
    .if (\shift) == 0 || .Lbound\b <= UNFOLDED >> (\shift)
        sum_and_difference x\a, x\b, \shift
        assume .Lbound\a+(.Lbound\b<<(\shift)), \a
    .else
        fold_up x\b, \shift
        sum_and_difference x\a, x\b
        assume .Lbound\a+257+(.Lbound\b>>(16-(\shift))), \a
    .endif
    assume .Lbound\a, \b
.endm

.macro inverse_butterfly a, b, shift
    .if \shift
        sub.w t, x\a, x\b
        add.w x\a, x\a, x\b
        fold_down x\b, t, \shift
    .else
        sum_and_difference x\a, x\b
    .endif
.endm

@ The layers that evaluate at 2^e times the powers of 16.
.macro layer1 do, e
    \do 0, 4, 4*\e
    \do 1, 5, 4*\e
    \do 2, 6, 4*\e
    \do 3, 7, 4*\e
.endm

.macro layer2 do, e
    \do 0, 2, 2*\e
    \do 1, 3, 2*\e
    \do 4, 6, 2*\e+8
    \do 5, 7, 2*\e+8
.endm

.macro layer3 do, e
    \do 0, 1, \e
    \do 2, 3, \e+8
    \do 4, 5, \e+4
    \do 6, 7, \e+12
.endm

.macro three_layers e
    .irp layer, layer1, layer2, layer3
        \layer butterfly, \e
    .endr
.endm

.macro three_inverse_layers e
    .irp layer, layer3, layer2, layer1
        \layer inverse_butterfly, \e
    .endr
.endm

@ Multiplies x1 to x7 by a row of the table.
.macro twist
    .irp n, 1, 2, 3, 4, 5, 6, 7
        ldrsh.w w, [table, #2 * \n - 2]
        centre x\n
        mul x\n, x\n, w
        fold x\n
    .endr
.endm

#define ALL 0, 1, 2, 3, 4, 5, 6, 7

.macro forward_column e
    load_eight BLOCK, ALL
    assume FNT_SPLIT>>8, ALL
    three_layers \e
    demand BETWEEN_PASSES
    store_eight BLOCK, ALL
.endm

.macro forward_block
    load_eight ROW, ALL
    twist
    assume 325, ALL                 @ 2^16, and half of 2^15 + 2^11
    assume BETWEEN_PASSES, 0
    three_layers 0
    demand FNT_FORWARD>>8
    store_eight ROW, ALL
.endm

.macro inverse_block
    load_eight ROW, ALL
    three_inverse_layers 0
    twist
    fold_down t, x0, 7
    mov.w x0, t
    store_eight ROW, ALL
.endm

.macro inverse_column e
    load_eight BLOCK, ALL
    three_inverse_layers \e
    store_eight BLOCK, ALL
.endm

@ Runs \turn on all columns, for the part whose number is in w.
.macro columns_of_part turn
    tbh [pc, w, lsl #1]
.Lparts\@:
    .irp e, 0, 2, 1, 3
        .hword (.Lpart\@_\e - .Lparts\@) / 2
    .endr
    .irp e, 0, 2, 1, 3
.Lpart\@_\e:
        over_all_columns \turn \e
        b.w .Lfinished\@
    .endr
.Lfinished\@:
.endm

@ void bigmod_fnt_forward(int32_t a[192], size_t part)
@ Each row becomes the remainder modulo x^3 - its root.
@ in: |a| <= FNT_SPLIT    out: |a| <= FNT_FORWARD    secret: a
function bigmod_fnt_forward
    enter_kernel
    movw mask, #0xffff
    mov.w w, r1
    entry_of table, bigmod_fnt_twists, r1, 8*TWISTS
    columns_of_part forward_column
    over_eight BLOCK, TWISTS, forward_block
    leave_kernel
end_function bigmod_fnt_forward

@ void bigmod_fnt_inverse(int32_t a[192], size_t part)
@ Half of the inverse.
@ in: |a| <= FNT_PRODUCT    out: |a| <= FNT_INVERSE    secret: a
function bigmod_fnt_inverse
    push {r0-r11, lr}
    sub sp, #4
    .p2align 2
    movw mask, #0xffff
    entry_of table, bigmod_fnt_untwists, r1, 8*TWISTS
    over_eight BLOCK, TWISTS, inverse_block
    ldr.w w, [sp, #8]
    columns_of_part inverse_column
    add sp, #20
    pop {r4-r11, pc}
end_function bigmod_fnt_inverse
