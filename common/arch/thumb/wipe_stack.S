/* The exit of every public call on Cortex-M. ARMv6-M instructions serve all cores. */
#include "target.h"

#if SABER_CORTEX_M
#include "asm.inc"

    .equ STRIDE, 128

    floor   .req r1
    cursor  .req r2
    zero    .req r3

@ int saber_wipe_stack(int status, saber_mark mark)
@ in: mark is 8-byte aligned, at least STRIDE below sp    out: status, and in r1 the floor
@ Zeroes [floor, sp), where the floor is the mark or what this build puts below it. No secret stays
@ in r1-r3, r12, s0-s15, the flags or Helium's predicate. The registers go first: an interrupt that
@ saves them before that does so above the floor, and a later one finds nothing to save.
function saber_wipe_stack
    push {r0, lr}
    mov r0, sp
    bl saber_wipe_floor
    mov floor, r0
    pop {r0, r2}
    mov lr, r2

    movs zero, #0
#if defined(__ARM_FEATURE_DSP)
    msr apsr_nzcvqg, zero
#else
    msr apsr_nzcvq, zero
#endif
#if SABER_FPU || SABER_HELIUM
    .irp pair, d0, d1, d2, d3, d4, d5, d6, d7
    vmov \pair, zero, zero
    .endr
#endif
#if SABER_HELIUM
    vmsr p0, zero
    vmsr fpscr_nzcvqc, zero
#endif

    mov r12, sp
    mov cursor, sp
    mov sp, floor
    subs cursor, #STRIDE
1:  .set offset, 0
#if SABER_HELIUM
    .rept STRIDE / 16
    vstrw.32 q0, [cursor, #offset]
    .set offset, offset + 16
    .endr
#else
    .rept STRIDE / 4
    str zero, [cursor, #offset]
    .set offset, offset + 4
    .endr
#endif
    subs cursor, #STRIDE
    cmp cursor, floor
    bhs 1b
    adds cursor, #STRIDE            @ what is left takes one more stride, which overlaps the last
    cmp cursor, floor
    mov cursor, floor
    bne 1b
    mov sp, r12
    mov r12, zero
    bx lr
end_function saber_wipe_stack

    task_bytes      .req r4
    handler_bytes   .req r5

@ Zeroes the bytes below `top`, a multiple of 4.
.macro zero_below top, bytes
    subs \top, \top, \bytes
    b 2f
1:  str zero, [\top, \bytes]
2:  subs \bytes, #4
    bpl 1b
.endm

@ int saber_wipe_contexts(int status, saber_mark mark, size_t task_bytes, size_t handler_bytes)
@ The same, and then the registers that interrupts and task switches saved during the call: below
@ the floor, and on the main stack. A privileged task on the process stack may clear that one, as no
@ handler is active while a task runs.
@ The stack pointer stays up here, so that a switch in mid-wipe needs no room beyond what is wiped.
@ Such a switch may overwrite some zeroes, but with registers that hold no secret any more.
function saber_wipe_contexts
    push {r4-r6, lr}
    mov task_bytes, r2
    mov handler_bytes, r3
    bl saber_wipe_stack
    zero_below floor, task_bytes
    mrs r2, control
    lsls r2, r2, #30                @ SPSEL, then nPRIV
    lsrs r2, r2, #30
    cmp r2, #2
    bne 3f
    mrs r1, msp
    zero_below r1, handler_bytes
3:  pop {r4-r6, pc}
end_function saber_wipe_contexts

#else
#include "stack_note.inc"
#endif
