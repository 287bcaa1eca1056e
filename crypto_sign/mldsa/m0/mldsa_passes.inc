/* The Cortex-M0's part of mldsa_plantard_ntt.S. A block's three factors wait in the high registers,
 * and in r7. Where a block is a single column, r7 points to them instead. */
#include "mldsa_m0.inc"

x0     .req r0
x1     .req r1
x2     .req r2
x3     .req r3
t      .req r4
u      .req r5
data   .req r6
row    .req r7
whole0 .req r7
part0  .req r8
whole1 .req r9
part1  .req r10
whole2 .req r11
part2  .req r12
edge   .req lr                          @ where `data` ends the innermost loop

    .equ START, 0                       @ on the stack: the polynomial,
    .equ END, 4
    .equ MODULUS, 8
    .equ ROW, 12                        @ and the place in the twiddles
    .equ FRAME, 16

@ data `op` bytes, which are a multiple of 16. It spoils t.
.macro move_data op, result, bytes
    movs t, #(\bytes) / 16
    lsls t, #4
    \op \result, data, t
.endm

.macro open_transform
    save_registers
    movs data, r0
    move_data adds, r1, 1024
    ldr r2, =Q
    push {r0-r3}
.endm

.macro close_transform
    add sp, #FRAME
    restore_registers_and_return
.endm

@ The literals lie close by, as a load reaches only 1 KB.
.macro first_row address
    ldr t, =\address
    str t, [sp, #ROW]
    b 9f
    .ltorg
9:
.endm

.macro centre registers:vararg
    ldr u, [sp, #MODULUS]
    .irp x, \registers
    centre_word \x, t, u
    .endr
.endm

@ x *= that word of the row, which `held` has if the row is in registers.
.macro times_word x, held, at
    .if .Lrow_in_memory
    ldr u, [row, #\at]
    muls \x, u
    .elseif \at == 0
    muls \x, \held
    .else
    mov u, \held
    muls \x, u
    .endif
.endm

@ result = x times factor n. It spoils x and `scratch`.
.macro times_factor result, x, scratch, n
    asrs \scratch, \x, #8
    times_word \scratch, part\n, (FACTOR_BYTES * \n + 4)
    asrs \scratch, #8
    times_word \x, whole\n, (FACTOR_BYTES * \n)
    adds \x, \scratch
    times_modulus \x, \scratch
    adds \x, #FACTOR_ROUNDING
    asrs \result, \x, #9
.endm

.macro cooley_tukey lo, hi, n
    times_factor t, \hi, t, \n
    subs \hi, \lo, t
    adds \lo, t
.endm

.macro gentleman_sande lo, hi, n
    subs t, \hi, \lo
    adds \lo, \hi
    times_factor \hi, t, \hi, \n
.endm

@ Loads or stores x1, x2 and x3. An offset in an instruction reaches 124 bytes.
.macro far_three access, stride
    .if 3 * \stride <= 124
    \access x1, [data, #\stride]
    \access x2, [data, #2 * \stride]
    \access x3, [data, #3 * \stride]
    .elseif 3 * \stride <= 255
    movs t, #2 * \stride
    adds t, data
    \access x1, [data, #\stride]
    \access x2, [t]
    \access x3, [t, #\stride]
    .else
    move_data adds, u, \stride
    \access x1, [u]
    \access x2, [u, t]
    adds u, t
    \access x3, [u, t]
    .endif
.endm

.macro hold_row direction
    ldr t, [sp, #ROW]
    .if \direction == BACKWARDS
    subs t, #ROW_BYTES
    str t, [sp, #ROW]
    .endif
    ldm t!, {x0, x1, x2}
    movs whole0, x0
    mov part0, x1
    mov whole1, x2
    ldm t!, {x0, x1, x2}
    mov part1, x0
    mov whole2, x1
    mov part2, x2
    .if \direction == FORWARDS
    str t, [sp, #ROW]
    .endif
.endm

.macro pass_of_blocks layers, stride, direction
    .set .Lrow_in_memory, 0
1:  hold_row \direction
    move_data adds, t, \stride
    mov edge, t
2:  ldr x0, [data]
    far_three ldr, \stride
    \layers
    far_three str, \stride
    stm data!, {x0}
    cmp data, edge
    bne 2b
    .if \stride < 256
    adds data, #3 * \stride
    ldr t, [sp, #END]
    cmp data, t
    bne 1b
    .endif
.endm

.macro pass_of_columns layers, direction
    .set .Lrow_in_memory, 1
    ldr row, [sp, #ROW]
    ldr t, [sp, #END]
    mov edge, t
1:  .if \direction == BACKWARDS
    subs row, #ROW_BYTES
    .endif
    ldm data!, {x0, x1, x2, x3}
    subs data, #16
    \layers
    stm data!, {x0, x1, x2, x3}
    .if \direction == FORWARDS
    adds row, #ROW_BYTES
    .endif
    cmp data, edge
    bne 1b
    str row, [sp, #ROW]
.endm

.macro pass layers, stride, direction
    .if \stride == 4
    pass_of_columns \layers, \direction
    .else
    pass_of_blocks \layers, \stride, \direction
    .endif
    ldr data, [sp, #START]
.endm

.macro scale_lower_half address
    .set .Lrow_in_memory, 0
    ldr t, =\address
    ldm t!, {x0, x1}
    movs whole0, x0
    mov part0, x1
    move_data adds, t, 512
    mov edge, t
1:  ldm data!, {x0, x1, x2, x3}
    subs data, #16
    .irp x, x0, x1, x2, x3
    times_factor \x, \x, t, 0
    .endr
    stm data!, {x0, x1, x2, x3}
    cmp data, edge
    bne 1b
.endm
