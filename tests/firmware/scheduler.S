/* A pre-emptive scheduler of two tasks, for stack.c. It saves a task as the common kernels do: the
 * core stacks its frame, lazily for the FPU, and PendSV adds the rest on the task's own stack. The
 * second task only gives the processor back. Thumb-1 serves all cores. */
#define SABER_UNDER_ANY_FLAGS
#include "asm.inc"

#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
#define HAS_FPU 1
#else
#define HAS_FPU 0
#endif

    .equ SYST_CSR, 0xe000e010       @ then the reload value, and the count
    .equ ICSR, 0xe000ed04
    .equ SET_PENDSV, 1 << 28
    .equ CLEAR_SYSTICK, 1 << 25
    .equ NO_FPU_FRAME, 1 << 4       @ of EXC_RETURN

    .equ SWITCHES, 0                @ rig_state
    .equ PERIOD, 4
    .equ INTO_WIPE, 8
    .equ WIPE_PERIOD, 12
    .equ SECRET, 16
    .equ INTERRUPTS, 20
    .equ WIPE_TOP, 24
    .equ UNUSED, 28
    .equ REGISTERS, 32

@ These three clobber r0-r2.
.macro write_icsr bits
    ldr r0, =ICSR
    ldr r1, =\bits
    str r1, [r0]
.endm

.macro stop_timer
    ldr r0, =SYST_CSR
    movs r1, #0
    str r1, [r0]
    write_icsr CLEAR_SYSTICK
.endm

.macro start_timer delay
    ldr r2, =rig_state
    ldr r2, [r2, #\delay]
    cmp r2, #0
    beq 9f
    ldr r0, =SYST_CSR
    str r2, [r0, #4]
    str r2, [r0, #8]
    movs r1, #7                     @ run on the core's clock, and interrupt
    str r1, [r0]
9:
.endm

.macro high_to_low
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
.endm

.macro low_to_high
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
.endm

.macro push_callee_saved
    push {r4-r7, lr}
    high_to_low
    push {r4-r7}
.endm

.macro pop_callee_saved
    pop {r4-r7}
    low_to_high
    pop {r4-r7, pc}
.endm

@ Like a handler in C, it saves the task's registers on the main stack.
function on_tick
    push_callee_saved
    stop_timer
    ldr r3, =rig_state
    ldr r0, [r3, #INTERRUPTS]
    adds r0, #1
    str r0, [r3, #INTERRUPTS]
    ldr r0, [r3, #SWITCHES]
    cmp r0, #0
    beq 1f
    write_icsr SET_PENDSV
    pop_callee_saved
1:  start_timer PERIOD
    pop_callee_saved
end_function on_tick

function on_pendsv
    mrs r0, psp
#if HAS_FPU
    tst lr, #NO_FPU_FRAME
    it eq
    vstmdbeq r0!, {d8-d15}
#endif
    subs r0, #36
    mov r1, r0
    mov r2, lr
    stm r1!, {r2, r4-r7}
    high_to_low
    stm r1!, {r4-r7}

    ldr r1, =waiting_task
    ldr r3, [r1]
    str r0, [r1]
    ldr r1, =idle_top
    cmp r3, r1
    blo 1f                          @ the idle task's stack lies lowest
    start_timer PERIOD

1:  mov r0, r3
    adds r0, #20
    ldm r0!, {r4-r7}
    low_to_high
    ldm r3!, {r2, r4-r7}
    mov lr, r2
#if HAS_FPU
    tst lr, #NO_FPU_FRAME
    it eq
    vldmiaeq r0!, {d8-d15}
#endif
    msr psp, r0
    bx lr
end_function on_pendsv

function idle_task
    nop
idle_start:                         @ a plain label, as a stacked pc has no Thumb bit
    write_icsr SET_PENDSV
    isb
    b idle_task
end_function idle_task

@ The linker puts this between the library and its wipe. It notes the stack pointer and where the
@ paint ends, restarts the timer, so that all seeds meet the wipe at the same instants, and makes the
@ worst of the registers.
.macro before wipe, r2_is_free
function __wrap_\wipe
    push {r0-r3, lr}
    stop_timer
    ldr r3, =rig_state
    add r0, sp, #20
    str r0, [r3, #WIPE_TOP]
    ldr r0, [r3, #UNUSED]
    ldr r1, [r0]
1:  ldm r0!, {r2}
    cmp r2, r1
    beq 1b
    subs r0, #8
    str r0, [r3, #UNUSED]
    ldr r0, [r3, #WIPE_PERIOD]
    str r0, [r3, #PERIOD]
    ldr r0, =__real_\wipe
    str r0, [sp, #16]
    ldr r3, [r3, #SECRET]
    mov r12, r3
    .if \r2_is_free
    str r3, [sp, #8]
    .endif
    str r3, [sp, #12]
#if SABER_FPU || SABER_HELIUM
    .irp pair, d0, d1, d2, d3, d4, d5, d6, d7
    vmov \pair, r3, r3
    .endr
#endif
#if SABER_HELIUM
    vmsr p0, r3
    vmsr fpscr_nzcvqc, r3
#endif
    start_timer INTO_WIPE
#if defined(__ARM_FEATURE_DSP)
    msr apsr_nzcvqg, r3
#else
    msr apsr_nzcvq, r3
#endif
    pop {r0-r3, pc}
end_function __wrap_\wipe
.endm

#ifdef SABER_RTOS
    before saber_wipe_contexts, 0
#else
    before saber_wipe_stack, 1
#endif

@ int call_on_stack(function, const uintptr_t arguments[10], void *top, void *handler_top)
@ Runs the function on the process stack, with sp = top; its last six arguments lie above that.
@ It finds no value of its caller's in any register.
function call_on_stack
    push_callee_saved
#if HAS_FPU
    vpush {d8-d15}
    movs r4, #0
    .irp pair, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15
    vmov \pair, r4, r4
    .endr
    ldr r4, =4 << 16                @ no flags, and Helium's loops without a tail predicate
    vmsr fpscr, r4
#endif
    .irp offset, 0, 4, 8, 12, 16, 20
    ldr r4, [r1, #16 + \offset]
    str r4, [r2, #\offset]
    .endr
    mov r4, r0
    mov r5, r1
    mov r6, sp
    movs r7, #2                     @ CONTROL.SPSEL
    low_to_high
    mov r12, r7
    msr psp, r2
    mrs r0, control
    orrs r0, r7
    msr control, r0
    isb
    msr msp, r3
    start_timer PERIOD
    ldm r5!, {r0-r3}
    blx r4

    ldr r4, =rig_state + REGISTERS
    stm r4!, {r0-r3}
    mrs r0, apsr
    mov r1, r12
    stm r4!, {r0, r1}
#if HAS_FPU
    vstmia r4!, {d0-d7}
    vmrs r0, fpscr
    stm r4!, {r0}
#endif
#if defined(__ARM_FEATURE_MVE)
    vmrs r0, p0
    stm r4!, {r0}
#endif
    stop_timer
    msr msp, r6
    mrs r0, control
    bics r0, r7
    msr control, r0
    isb
#if HAS_FPU
    vpop {d8-d15}
#endif
    ldr r0, =rig_state
    ldr r0, [r0, #REGISTERS]
    pop_callee_saved
end_function call_on_stack

    .data
    .p2align 3
waiting_task:
    .word idle_context
    .space 128
idle_context:
    .word 0xfffffffd                @ EXC_RETURN: a task on the process stack, without the FPU
    .space 4 * (8 + 6)
    .word idle_start, 1 << 24       @ pc and xPSR
idle_top:
