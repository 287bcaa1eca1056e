/* Routines that break the calling convention, or leave a secret in a register. */
#include "aarch64.inc"

function probe_caller
    stp x28, x30, [sp, #-32]!
    str d15, [sp, #16]
    bl probe_clobbers
    sub sp, sp, #8
    bl probe_misaligned
    add sp, sp, #8
    ldr d15, [sp, #16]
    ldp x28, x30, [sp], #32
    ret
end_function probe_caller

function probe_clobbers
    mov x18, #0
    mov w28, w28
    fmov s15, s15
    ret
end_function probe_clobbers

function probe_misaligned
    ret
end_function probe_misaligned

// void probe_leaves_PLACE(uint64_t secret)
.macro leaves place, instruction:vararg
function probe_leaves_\place
    \instruction
    ret
end_function probe_leaves_\place
.endm

    leaves x9, mov x9, x0
    leaves x18, mov x18, x0
    leaves v31, dup v31.2d, x0
    leaves v8_high, mov v8.d[1], x0
    leaves flags, cmp x0, #0

// int probe_then_wipes(uint64_t secret, void (*leaves)(uint64_t))
function probe_then_wipes
    stp x29, x30, [sp, #-16]!
    blr x1
    ldp x29, x30, [sp], #16
    mov x0, sp
    b saber_wipe_registers
end_function probe_then_wipes
