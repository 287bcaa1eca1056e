/* The passes of both transforms. Two neighbouring coefficients meet the same twiddles in all seven
 * layers, so they go as the lanes of one word, low + 2^16 high. One load, store or addition serves
 * both, and they part only to be multiplied. */
#include "mlkem_m0.inc"

data    .req r0
x0      .req r1
x1      .req r2
x2      .req r3
x3      .req r4
t       .req r5
w       .req r6         @ the current twiddle
q       .req r7
held0   .req r8         @ a block's twiddles; a fourth lies at [sp]
held1   .req r9
held2   .req r10
bias    .req r11        @ in both lanes
stop    .req r12
table   .req lr

@ After save_registers. The polynomial's address lies at [sp, #4].
.macro start_transform twiddles, lane_bias
    push {r0}
    sub sp, #4
    ldr q, =Q
    ldr t, =\lane_bias * 0x10001
    mov bias, t
    ldr t, =\twiddles
    mov table, t
.endm

.macro end_transform
    add sp, #8
    restore_registers_and_return
.endm

@ out = w x, each lane within U. Those of x hold a bias. Clobbers x.
.macro multiply_lanes out, x
    uxth \out, \x
    lsrs \x, \x, #16
    .irp lane, \out, \x
        muls \lane, w, \lane
        plantard_reduce \lane, q
    .endr
    lsls \x, \x, #16
    adds \out, \x
.endm

@ Runs the macro `butterfly` on words that lie 16 bytes apart, with a twiddle for each 32 bytes.
.macro one_layer_pass butterfly
    stop_after 512, data
    mov x3, table
1:  ldm x3!, {w}
    .rept 4
        ldr x0, [data]
        ldr x1, [data, #16]
        \butterfly x0, x1
        str x1, [data, #16]
        stm data!, {x0}
    .endr
    adds data, #16
    cmp data, stop
    bne 1b
    mov table, x3
    ldr data, [sp, #4]
.endm

.macro hold_twiddles count
    mov t, table
    .if \count == 3
        ldm t!, {x0, x1, x2}
    .else
        ldm t!, {x0, x1, x2, x3}
        str x3, [sp]
    .endif
    mov table, t
    mov held0, x0
    mov held1, x1
    mov held2, x2
.endm

@ Two layers are the macro `layers` on x0 to x3. The three passes below run it on words that lie 4,
@ 32 and 128 bytes apart.
.macro inner_pass layers
    stop_after 512, data
1:  hold_twiddles 3
    ldm data!, {x0, x1, x2, x3}
    subs data, #16
    \layers
    stm data!, {x0, x1, x2, x3}
    cmp data, stop
    bne 1b
    ldr data, [sp, #4]
.endm

.macro middle_pass layers, twiddles=3
1:  hold_twiddles \twiddles
    stop_after 32, data
2:  .irp n, 0, 1, 2, 3
        ldr x\n, [data, #32 * \n]
    .endr
    \layers
    .irp n, 1, 2, 3
        str x\n, [data, #32 * \n]
    .endr
    stm data!, {x0}
    cmp data, stop
    bne 2b
    adds data, #96
    ldr x0, [sp, #4]
    subs t, data, x0
    lsrs t, t, #9
    beq 1b
    movs data, x0
.endm

.macro outer_pass layers
    hold_twiddles 3
    stop_after 128, data
1:  ldm data!, {x0}
    ldr x1, [data, #124]
    adds data, #252
    ldm data!, {x2}
    ldr x3, [data, #124]
    subs data, #4
    \layers
    stm data!, {x2}
    str x3, [data, #124]
    subs data, #132
    str x1, [data]
    subs data, #128
    stm data!, {x0}
    cmp data, stop
    bne 1b
    subs data, #128
.endm
