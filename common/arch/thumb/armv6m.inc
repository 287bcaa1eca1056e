/* What assembly files for Cortex-M0 start with. Their code also runs on the larger cores. */
#define SABER_THUMB1_ONLY
#include "asm.inc"

    .cpu cortex-m0

@ Saves r4 to r11 and lr in 36 bytes. PUSH and POP cannot reach the high registers here.
.macro save_registers
    push {r4-r7, lr}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}
.endm

.macro restore_registers_and_return
    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {r4-r7, pc}
.endm
