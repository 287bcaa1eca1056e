/* The exit of every public call on Cortex-M. ARMv6-M instructions serve all cores. */
#include "target.h"

#if SABER_CORTEX_M
#define SABER_UNDER_ANY_FLAGS
#include "asm.inc"

@ Bytes of one turn of the loop. Calls on the smaller cores take so long that flash counts for more.
#if defined(__ARM_FEATURE_DSP)
    .equ STRIDE, 128
#elif __ARM_ARCH_ISA_THUMB == 2
    .equ STRIDE, 64
#else
    .equ STRIDE, 32
#endif

    floor   .req r1
    cursor  .req r2
    zero    .req r3
    masked  .req r12                @ PRIMASK as it was

@ Faults if the floor lies below ARMv8-M's stack limit, which watches sp and not stores. No
@ interrupt may stack its frame meanwhile. An unprivileged task cannot see to that, so in code for
@ the cores that have no limit it goes without.
.macro try_stack_limit
    mrs masked, primask
    cpsid i
#if __ARM_ARCH < 8
    mrs cursor, primask
    cmp cursor, #0
    beq 1f
#endif
    mov cursor, sp
    mov sp, floor
    mov sp, cursor
1:  msr primask, masked
.endm

@ int saber_wipe_stack(int status, saber_mark mark)
@ in: mark is 8-byte aligned, at least STRIDE below sp    out: status
@ Zeroes [floor, sp), where the floor is the mark or what this build puts below it. No secret stays
@ in r1-r3, r12, s0-s15, the flags or Helium's predicate.
@ The registers go first, and sp stays up here. So an interrupt in mid-wipe needs no room below the
@ floor, and what it saves is either wiped afterwards or no secret any more. The stores go strictly
@ downwards, so an MPU's guard stops them before they reach what lies beyond it.
function saber_wipe_stack
    sign_return
    push {r0, lr}
    mov r0, sp
    bl saber_wipe_floor
    mov floor, r0
    pop {r0, r2}
    mov lr, r2
    check_return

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
    try_stack_limit

    mov cursor, sp
    subs cursor, #STRIDE
2:  .set offset, STRIDE
#if SABER_HELIUM
    .rept STRIDE / 16
    .set offset, offset - 16
    vstrw.32 q0, [cursor, #offset]
    .endr
#else
    .rept STRIDE / 4
    .set offset, offset - 4
    str zero, [cursor, #offset]
    .endr
#endif
    subs cursor, #STRIDE
    cmp cursor, floor
    bhs 2b
    adds cursor, #STRIDE            @ what is left takes one more stride, which overlaps the last
    cmp cursor, floor
    mov cursor, floor
    bne 2b
    bx lr
end_function saber_wipe_stack

    bytes   .req r4

@ Raises the floor to MSPLIM. Code for an older core may run on one that has it, so CPUID decides:
@ the part numbers of ARMv6-M and ARMv7-M start with 0xc.
.macro stop_at_main_stack_limit scratch
    movs \scratch, #0xe0
    lsls \scratch, #16
    adds \scratch, #0xed
    lsls \scratch, #8
    ldr \scratch, [\scratch]
    lsls \scratch, #16
    lsrs \scratch, #28
    cmp \scratch, #0xc
    beq 1f
    .inst.w 0xf3ef840a              @ mrs r4, msplim
    cmp floor, r4
    bhs 1f
    mov floor, r4
1:
.endm

@ int saber_wipe_contexts(int status, saber_mark mark, size_t handler_bytes)
@ in: handler_bytes is a multiple of 4
@ The same, and then the top of the main stack, where handlers saved the task's registers. A
@ privileged task on the process stack may clear that, as no handler of its core is active while it
@ runs. Interrupts are masked meanwhile, or a kernel might move the task to another core.
function saber_wipe_contexts
    sign_return
    push {bytes, lr}
    mov bytes, r2
    bl saber_wipe_stack
    mrs r2, control
    lsls r2, r2, #30                @ SPSEL, then nPRIV
    lsrs r2, r2, #30
    cmp r2, #2
    bne 4f
    mrs masked, primask
    cpsid i
    mrs cursor, msp
    subs floor, cursor, bytes
    stop_at_main_stack_limit r4
    b 3f
2:  subs cursor, #4
    str zero, [cursor]
3:  cmp cursor, floor
    bhi 2b
    msr primask, masked
4:  pop_and_return bytes
end_function saber_wipe_contexts

#else
#include "stack_note.inc"
#endif
