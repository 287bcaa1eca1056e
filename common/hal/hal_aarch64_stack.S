// The start of a Linux process, and the calls of hal.h that need the caller's stack pointer.

    .equ STACK_BYTES, 512 * 1024
    .equ PAINT, 0xDBDBDBDBDBDBDBDB

.macro routine name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
\name:
.endm

.macro address register, name
    adrp \register, \name
    add \register, \register, :lo12:\name
.endm

    .section .bss.hal_stack, "aw", %nobits
    .balign 4096
stack_bottom:
    .space STACK_BYTES
painted_top:
    .space 8

// The system leaves the count of arguments at sp, and their addresses behind it.
routine hal_start
    ldr x0, [sp]
    add x1, sp, #8
    address x2, painted_top
    mov sp, x2
    b hal_run

routine hal_get_stack_size
    address x0, stack_bottom
    sub x0, sp, x0
    ret

routine hal_spraystack
    mov x1, sp
    address x0, painted_top
    str x1, [x0]
    address x0, stack_bottom
    ldr x2, =PAINT
1:  stp x2, x2, [x0], #16
    cmp x0, x1
    b.lo 1b
    ret

routine hal_checkstack
    address x0, painted_top
    ldr x0, [x0]
    address x1, stack_bottom
    ldr x2, =PAINT
1:  ldr x3, [x1]
    cmp x3, x2
    b.ne 2f
    add x1, x1, #8
    cmp x1, x0
    b.lo 1b
2:  sub x0, x0, x1
    ret

    .section .note.GNU-stack, "", %progbits
