@ The jumps of window.h, for the functions that WINDOW_LANDMARKS lists. They change ip alone, as any
@ linker's veneer may, and leave the stack as it is.
#include "hal_routine.inc"

    .set number, 0
.irp name, WINDOW_LANDMARKS
routine __wrap_\name
    ldr     ip, =window_jumps + 4 * number
    ldr     pc, [ip]
end_routine __wrap_\name
    .set number, number + 1
.endr

.macro table label
    .balign 4
    .global \label
\label:
.irp name, WINDOW_LANDMARKS
    .word   __real_\name
.endr
.endm

    .section .rodata.window_functions, "a", %progbits
    table   window_functions
    .section .data.window_jumps, "aw", %progbits
    table   window_jumps

@ in:     ip = the jump that led here; r0-r3 and the stack = the arguments of its function
@ out:    goes on into that function
@ secret: whatever the library left in r0-r3
routine window_detour
    push    {r0-r3, ip, lr}
    mov     r0, ip
    bl      window_reached
    str     r0, [sp, #16]
    pop     {r0-r3, ip, lr}
    bx      ip
end_routine window_detour
