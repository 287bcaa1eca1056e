@ Enters hal_report_fault on a stack of its own, since the fault may be that the stack is full.
#include "hal_routine.inc"

    .section .bss.hal_fault_stack, "aw", %nobits
    .balign 8
    .space 256
fault_stack_top:

routine hal_fault_entry
    mov     r0, sp                  @ the frame that the core saved,
    mov     r1, lr
    lsls    r1, r1, #29             @ unless bit 2 of EXC_RETURN says that it is on the other stack
    bpl     1f
    mrs     r0, psp
1:  mrs     r1, ipsr
    ldr     r2, =fault_stack_top
    mov     sp, r2
    bl      hal_report_fault
end_routine hal_fault_entry
