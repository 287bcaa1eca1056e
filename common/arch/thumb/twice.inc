/* A verifier that one skipped instruction does not make accept. ARMv6-M instructions serve all
 * cores; common/twice.h has the same for other processors.
 *
 * Only a run that accepts is followed by another. So a bad input gets no second run unless a skip
 * has already been spent, and that run is then clean. It is assembly because each run must fetch
 * its own arguments: a compiler would keep one copy, and one skip would change it for both. */
#define SABER_UNDER_ANY_FLAGS
#include "asm.inc"

.macro copy_stacked_arguments count
    .set offset, 0
    .rept \count
    ldr r4, [sp, #room + 24 + SIGNATURE_BYTES + offset]
    str r4, [sp, #offset]
    .set offset, offset + 4
    .endr
.endm

@ Defines `name` with the arguments of `plain`, which are four words and `stacked` more.
@ out: the first status that is not 0    stack: that of `plain`, and at most 40 bytes
.macro verify_twice name, plain, stacked
    .set room, (\stacked + 1) / 2 * 8
function \name
    sign_return
    push {r0-r4, lr}
    sub sp, #room
    copy_stacked_arguments \stacked
    bl \plain
    cmp r0, #0
    bne 1f
    copy_stacked_arguments \stacked
    add r3, sp, #room
    ldm r3, {r0-r3}
    bl \plain
1:  add sp, #room + 16
    pop_and_return r4
    udf #0                          @ if the return is skipped
end_function \name
.endm
