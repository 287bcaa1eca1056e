/* Makes the calls of machine.py. Between them it leaves the registers in the mailbox and reaches
 * `pause`, where the plugin waits for Python; then it takes the registers from there again.
 *
 * The mailbox holds r0-r12, sp, lr, pc, the flags, FPSCR, the predicate and s0-s31. On the way out,
 * its pc tells which of the four entries was reached. */
    .syntax unified
    .thumb

    .equ MAILBOX, 0x21100000
    .equ CPACR, 0xe000ed88
    .equ AT_SP, 4 * 13
    .equ AT_PC, 4 * 15
    .equ AT_FLAGS, 4 * 16
    .equ AT_VECTORS, 4 * 19

    .text
    .word MAILBOX, _start
    .rept 14
    .word faulted
    .endr

.macro entry name
    .global \name
    .type \name, %function
\name:
.endm

@ The call's stack must stay as it is, so this takes a register that is `dead`.
.macro way_out name, dead
    entry \name
    ldr \dead, =MAILBOX
    stm \dead, {r0-r12}
    ldr r0, =\name
    b leave
.endm

entry _start
    ldr r0, =CPACR
    mov r1, #0xf00000
    str r1, [r0]
    isb
    b returned

    way_out returned, lr
    way_out wants_random_bytes, r12
    way_out faulted, r12
    way_out watched, r12

@ Three halfwords, for the start of a watched function.
entry detour
    movw r12, #:lower16:watched
    bx r12

@ Writes r1 to r3 as halfwords at r0. QEMU translates code anew only if the core itself changed it.
entry poke
    strh r1, [r0]
    strh r2, [r0, #2]
    strh r3, [r0, #4]
    b returned

leave:
    ldr r12, =MAILBOX
    str r0, [r12, #AT_PC]
    mov r0, sp
    strd r0, lr, [r12, #AT_SP]
    mrs r0, apsr
    vmrs r1, fpscr
    vmrs r2, p0
    add r3, r12, #AT_FLAGS
    stm r3!, {r0-r2}
    vstm r3, {s0-s31}
    b pause

entry pause
    ldr r12, =MAILBOX
    add r3, r12, #AT_FLAGS
    ldm r3!, {r0-r2}
    vldm r3, {s0-s31}
    msr apsr_nzcvqg, r0
    vmsr fpscr, r1
    vmsr p0, r2
    ldrd r0, lr, [r12, #AT_SP]
    mov sp, r0
    ldm r12, {r0-r11}
    ldr pc, [r12, #AT_PC]
