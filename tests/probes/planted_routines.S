/* Routines that break the calling convention, in ways that their caller happens to survive. */
#include "asm.inc"

function probe_caller
    push {r4, r5, r6, lr}
    bl probe_clobbers
    push {r0}
    bl probe_misaligned
    pop {r0}
    pop {r4, r5, r6, pc}
end_function probe_caller

function probe_clobbers
    movs r5, #0
    bx lr
end_function probe_clobbers

function probe_misaligned
    bx lr
end_function probe_misaligned
