/* Start-up code for the test programs, on ARMv6-M and ARMv7-M. */
#include "asm.inc"

    .equ CPACR, 0xe000ed88

    .section .vectors, "a"
    .word stack_top, reset
    .rept 13
    .word fault
    .endr
    .word on_tick
    .weak on_tick

function reset
#ifdef __ARM_FP
    ldr r0, =CPACR
    ldr r1, =0xf << 20
    str r1, [r0]
    isb
#endif
    bl main
    bl rig_exit
end_function reset

function fault
    movs r0, #0
    ldr r1, =message
    bl rig_require
end_function fault

@ int call_on_stack(int (*function)(), const uintptr_t arguments[6], void *top)
@ Runs the function on the process stack, with sp = top; its last two arguments lie above that.
function call_on_stack
    push {r4-r6, lr}
    movs r4, r0
    movs r6, r1
    ldr r0, [r6, #16]
    ldr r1, [r6, #20]
    str r0, [r2]
    str r1, [r2, #4]
    msr psp, r2
    movs r5, #2                     @ CONTROL.SPSEL
    mrs r0, control
    orrs r0, r5
    msr control, r0
    isb
    ldm r6!, {r0-r3}
    blx r4
    mrs r1, control
    bics r1, r5
    msr control, r1
    isb
    pop {r4-r6, pc}
end_function call_on_stack

    .section .rodata.message, "a"
message:
    .asciz "the core faults"
