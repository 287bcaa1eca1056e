/* Start-up code for the test programs, and what hardened and instrumented code calls. */
#define SABER_UNDER_ANY_FLAGS
#include "asm.inc"

    .equ CPACR, 0xe000ed88

    .section .vectors, "a"
    .word stack_top, reset
    .rept 12
    .word fault
    .endr
    .word on_pendsv, on_tick
    .weak on_pendsv, on_tick

function reset
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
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

function __stack_chk_fail
    bl fault
end_function __stack_chk_fail

.irp hook, __cyg_profile_func_enter, __cyg_profile_func_exit
function \hook
    bx lr
end_function \hook
.endr

    .section .rodata.start, "a"
    .p2align 2
    .global __stack_chk_guard
__stack_chk_guard:
    .word 0x0aff0d00
message:
    .asciz "the core faults"
