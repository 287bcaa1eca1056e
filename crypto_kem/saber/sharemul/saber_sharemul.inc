/* What the kernels of the masked multiplier share. Each call sees one share at most. */
#include "asm.inc"
#include "saber_sharemul_constants.inc"

@ Opens a frame whose word at [sp] is `base` + `bytes`, the end of the first loop.
.macro enter_kernel base, bytes
    add.w r3, \base, #\bytes
    push.w {r3-r11, lr}
.endm

@ Returns from a frame with `words` above the saved registers. Nothing of the share stays in a
@ register, in the GE flags or among the last operands of the adder and the multiplier.
.macro leave_kernel words=1
    movs r0, #0
    movs r1, #0
    movs r2, #0
    movs r3, #0
    uadd8 r12, r0, r0
    mov.w lr, #0
    smlal r2, r3, r0, r1
    .if \words
    add sp, #4 * \words
    .endif
    pop {r4-r11, pc}
.endm

@ Where coefficient k of a block lies among its four halfwords: the order is 0, 2, 1, 3.
#define LANE_AT(k) (((k) & 1) * 4 + ((k) & 2))
