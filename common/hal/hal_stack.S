@ The calls of hal.h that need the caller's own stack pointer. None of them uses the stack.
#include "hal_routine.inc"

    .equ PAINT, 0xDEADBEEF

    .section .bss.hal_painted, "aw", %nobits
    .balign 4
painted_top:
    .space 4

routine hal_get_stack_size
    ldr     r1, =hal_stack_limit
    ldr     r1, [r1]
    mov     r0, sp
    subs    r0, r0, r1
    bx      lr
end_routine hal_get_stack_size

routine hal_spraystack
    ldr     r0, =hal_stack_limit
    ldr     r0, [r0]
    mov     r1, sp
    ldr     r2, =painted_top
    str     r1, [r2]
    ldr     r2, =PAINT
    b       2f
1:  stmia   r0!, {r2}
2:  cmp     r0, r1
    blo     1b
    bx      lr
end_routine hal_spraystack

routine hal_checkstack
    ldr     r1, =hal_stack_limit
    ldr     r1, [r1]
    ldr     r0, =painted_top
    ldr     r0, [r0]
    ldr     r2, =PAINT
1:  cmp     r1, r0
    bhs     2f
    ldmia   r1!, {r3}
    cmp     r3, r2
    beq     1b
    subs    r1, #4                  @ the lowest word that changed
    subs    r0, r0, r1
    bx      lr
2:  movs    r0, #0
    bx      lr
end_routine hal_checkstack

routine hal_guard_stack
    mov     r1, sp
    ldr     r2, =hal_guard_below
    bx      r2
end_routine hal_guard_stack
