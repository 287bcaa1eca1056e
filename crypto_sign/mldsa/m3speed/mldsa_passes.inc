/* The Cortex-M3's part of mldsa_plantard_ntt.S. A block's three factors stay in registers. */
#include "radix4.inc"
#include "mldsa_m3.inc"

whole0  .req r5
part0   .req r6
whole1  .req r7
part1   .req r8
whole2  .req r9
part2   .req r10
columns .req r11                        @ those that are left of the pass
row     .req lr

.macro open_transform
    push.w {r4-r11, lr}
    mov.w data, r0
.endm

.macro close_transform
    pop.w {r4-r11, pc}
.endm

.macro first_row address
    ldr.w row, =\address
.endm

.macro centre registers:vararg
    .irp x, \registers
    centre_word \x, t
    .endr
.endm

@ The top 23 bits of `result` become x times factor n. It spoils x and `scratch`.
.macro times_factor result, x, scratch, n
    asr.w \scratch, \x, #8
    mul \scratch, \scratch, part\n
    mul \x, \x, whole\n
    add.w \x, \x, \scratch, asr #8
    sub.w \x, \x, \x, asr #10
    add.w \x, \x, \x, asr #23
    add.w \result, \x, #FACTOR_ROUNDING
.endm

.macro cooley_tukey lo, hi, n
    times_factor t, \hi, t, \n
    sub.w \hi, \lo, t, asr #9
    add.w \lo, \lo, t, asr #9
.endm

.macro gentleman_sande lo, hi, n
    sub.w t, \hi, \lo
    add.w \lo, \lo, \hi
    times_factor \hi, t, \hi, \n
    asr.w \hi, \hi, #9
.endm

.macro pass layers, stride, direction
    mov.w columns, #64
1:  .if \direction == FORWARDS
    ldm row!, {whole0, part0, whole1, part1, whole2, part2}
    .else
    ldmdb row!, {whole0, part0, whole1, part1, whole2, part2}
    .endif
    .if \stride == 4
    ldm data, {x0, x1, x2, x3}
    \layers
    stm data!, {x0, x1, x2, x3}
    subs.w columns, columns, #1
    .else
2:  column ldr, 0, \stride
    \layers
    column str, 0, \stride
    add.w data, data, #8
    column ldr, -4, \stride
    \layers
    column str, -4, \stride
    sub.w columns, columns, #2
    tst.w columns, #\stride / 4 - 1
    bne.w 2b
    add.w data, data, #3 * \stride
    cmp.w columns, #0
    .endif
    bne.w 1b
    sub.w data, data, #1024
.endm

.macro scale_lower_half address
    first_row \address
    ldm row, {whole0, part0}
    mov.w columns, #32
1:  ldm data, {x0, x1, x2, x3}
    .irp x, x0, x1, x2, x3
    times_factor \x, \x, t, 0
    asr.w \x, \x, #9
    .endr
    stm data!, {x0, x1, x2, x3}
    subs.w columns, columns, #1
    bne.w 1b
.endm
