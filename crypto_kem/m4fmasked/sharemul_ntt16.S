/* The transforms modulo P = 769, in place on 256 lanes: two passes of three layers each. No lane
 * is ever reduced, but for the products in the butterflies. */
#include "sharemul.inc"

    poly    .req r0
    table   .req r1
    x0      .req r2
    x1      .req r3
    x2      .req r4
    x3      .req r5
    x4      .req r6
    x5      .req r7
    x6      .req r8
    x7      .req r9
    twiddle .req r10
    t       .req r11
    prime   .req r12
    bias    .req lr

#include "ntt16.inc"

    .equ SET, 7 * 4                 @ bytes of the twiddles of three layers

.macro begin twiddles, bytes
    enter poly, \bytes
    ldr.w table, =\twiddles
    movw prime, #P
    mov.w bias, #NTT16_BIAS
.endm

@ Moves `step` bytes on, and repeats until `poly` is the word at [sp].
.macro repeat label, step, table_step=0
    add.w poly, poly, #\step
    ldr.w t, [sp]
    .if \table_step
    add.w table, table, #\table_step
    .endif
    cmp.w poly, t
    bne.w \label
.endm

@ After a pass that moved `moved` bytes, starts one that moves `bytes`.
.macro next_pass moved, bytes
    sub.w poly, poly, #\moved
    add.w t, poly, #\bytes
    str.w t, [sp]
.endm

@ void saber_sharemul_ntt16(int16_t poly[256])
@ in: |poly| <= 4096    out: |poly| <= NTT16_BOUND    secret: poly
function saber_sharemul_ntt16
    begin saber_sharemul_forward16, 64
1:  ntt16_three_layers poly, 0, 64, table, twiddle, t
    ntt16_three_layers poly, 4, 64, table, twiddle, t
    repeat 1b, 8

    add.w table, table, #SET
    next_pass 64, 512
2:  ntt16_three_layers poly, 0, 8, table, twiddle, t
    ntt16_three_layers poly, 4, 8, table, twiddle, t
    repeat 2b, 64, SET
    leave
end_function saber_sharemul_ntt16

@ Butterflies by twiddle `index` of the set, on each pair of registers named. With `first` set,
@ twiddles 0, 1 and 3 are 1.
.macro butterflies first, index, pairs:vararg
    .set .Lplain, \first && (\index < 2 || \index == 3)
    .if !.Lplain
    ldr.w twiddle, [table, #4 * \index]
    .endif
    each_pair \pairs
.endm

.macro each_pair lo, hi, rest:vararg
    .if .Lplain
    sadd16 t, \lo, \hi
    ssub16 \hi, \lo, \hi
    mov.w \lo, t
    .else
    ntt16_butterfly \lo, \hi, twiddle, t
    .endif
    .ifnb \rest
    each_pair \rest
    .endif
.endm

.macro inverse_layers first, offset, stride
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w x\j, [poly, #\offset + \j * \stride]
    .endr
    butterflies \first, 0, x0, x1, x2, x3, x4, x5, x6, x7
    butterflies \first, 1, x0, x2, x4, x6
    butterflies \first, 2, x1, x3, x5, x7
    butterflies \first, 3, x0, x4
    butterflies \first, 4, x1, x5
    butterflies \first, 5, x2, x6
    butterflies \first, 6, x3, x7
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    str.w x\j, [poly, #\offset + \j * \stride]
    .endr
.endm

@ void saber_sharemul_intt16(int16_t poly[256])
@ The cyclic inverse over the blocks. Block i is left times 64 psi^i, for the CRT to undo.
@ in: |poly| <= 4 * PRODUCT16_BOUND    out: |poly| <= INTT16_BOUND    secret: poly
function saber_sharemul_intt16
    begin saber_sharemul_inverse16, 512
1:  inverse_layers 1, 0, 8
    inverse_layers 1, 4, 8
    repeat 1b, 64

    next_pass 512, 64
2:  inverse_layers 0, 0, 64
    inverse_layers 0, 4, 64
    repeat 2b, 8, SET
    leave
end_function saber_sharemul_intt16
