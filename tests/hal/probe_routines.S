@ Routines for probe.c whose cycles, stack and faulting address are known exactly.
#include "hal_routine.inc"

routine probe_spin
1:  subs    r0, #1
    bhs     1b
    bx      lr
end_routine probe_spin

@ A loop over several lines of flash.
routine probe_long_spin
1:  .rept 64
    adds    r1, #1
    .endr
    subs    r0, #1
    bhs     1b
    bx      lr
end_routine probe_long_spin

routine probe_load
    ldr     r0, [r0]
    bx      lr
end_routine probe_load

routine probe_store
    str     r1, [r0]
    bx      lr
end_routine probe_store

routine probe_undefined
    udf     #0
end_routine probe_undefined

routine probe_load_multiple
    ldmia   r0!, {r1, r2}
    bx      lr
end_routine probe_load_multiple

routine probe_jump
    bx      r0
end_routine probe_jump

@ Writes the word r0 bytes below the stack pointer, and no other.
routine probe_use_stack
    mov     r1, sp
    subs    r0, r1, r0
    mov     sp, r0
    str     r0, [sp]
    mov     sp, r1
    bx      lr
end_routine probe_use_stack

@ From a stack pointer that is a multiple of 32: allows r0 bytes, then uses r1.
routine probe_guarded
    push    {r4, r5, r6, lr}
    mov     r4, sp
    movs    r5, r1
    lsrs    r1, r4, #5
    lsls    r1, r1, #5
    mov     sp, r1
    bl      hal_guard_stack
    movs    r0, r5
    bl      probe_use_stack
    mov     sp, r4
    movs    r0, #0
    mvns    r0, r0
    bl      hal_guard_stack
    pop     {r4, r5, r6, pc}
end_routine probe_guarded

routine probe_recurse
    push    {r4-r7, lr}
    bl      probe_recurse
end_routine probe_recurse

@ Gives 4, unless the load leaves its IT block open.
routine probe_conditional_load
#if __ARM_ARCH >= 7
    cmp     r0, r0
    ite     eq
    ldreq   r1, [r0]
    ldrne   r2, [r0]
#endif
    movs    r0, #0
    b       1f
    nop
1:  .rept 4
    adds    r0, #1
    .endr
    bx      lr
end_routine probe_conditional_load

routine probe_use_fpu
#ifdef __ARM_FP
    vmov    s0, r0
#endif
    bx      lr
end_routine probe_use_fpu

routine probe_store_twice
    str     r1, [r0]
    str     r2, [r0]
    bx      lr
end_routine probe_store_twice

@ What erratum 602117 of the Cortex-M3 forbids, as an encoding since assemblers may refuse it.
routine probe_load_pair
#if __ARM_ARCH >= 7
    .inst.w 0xE9D00100              @ ldrd r0, r1, [r0]
#endif
    bx      lr
end_routine probe_load_pair

#ifdef HAL_RAM_CODE
@ 4,000 bytes of loads from r0, which take a cycle each where fetching costs nothing.
    .section .ramfunc.probe_hot_code, "ax", %progbits
    .balign 4
    .global probe_hot_code
    .type probe_hot_code, %function
probe_hot_code:
    .rept 1000
    ldr.w   r1, [r0]
    .endr
    bx      lr
end_routine probe_hot_code
#endif
