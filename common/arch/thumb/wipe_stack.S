/* The exit of every public call on Cortex-M. ARMv6-M instructions serve all cores. */
#include "target.h"

#if SABER_CORTEX_M
#include "asm.inc"

    .equ STRIDE, 128

@ int saber_wipe_stack(int status, saber_mark mark)
@ in: mark is 8-byte aligned, at least STRIDE below sp    out: status
@ Zeroes [mark, sp), r1-r3, r12 and s0-s15; the flags end up independent of any secret.
@ The stack pointer stays under every store, so an interrupt cannot come between.
    cursor  .req r1
    last    .req r2                 @ where the top stride starts
    zero    .req r3

.macro zero_stride base
    .set offset, 0
    .rept STRIDE / 4
    str zero, [\base, #offset]
    .set offset, offset + 4
    .endr
.endm

function saber_wipe_stack
    mov r12, sp
    mov last, sp
    mov sp, cursor
    subs last, #STRIDE
    movs zero, #0
1:  zero_stride cursor
    adds cursor, #STRIDE
    cmp cursor, last
    blo 1b
    movs cursor, #STRIDE - 4        @ the top stride, which may overlap the one before
2:  str zero, [last, cursor]
    subs cursor, #4
    bpl 2b
    mov sp, r12
    mov r12, zero
    movs r1, #0
    movs r2, #0
#if SABER_FPU
    .irp pair, d0, d1, d2, d3, d4, d5, d6, d7
    vmov \pair, r1, r2
    .endr
#endif
    bx lr
end_function saber_wipe_stack

#elif defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
