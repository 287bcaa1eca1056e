/* What the Thumb-2 kernels of ML-KEM start with.
 *
 * Instructions are 32 bits wide, or come in narrow pairs, so that no load or store straddles a word.
 * Each kernel takes at most 40 bytes of stack, and keeps its loops within 1 KB. */
#include "asm.inc"
#include "mlkem_constants.inc"
#include "mlkem_variant_constants.inc"

@ Saves the caller's registers, and leaves one free word at [sp].
.macro enter_kernel
    push.w {r3-r11, lr}
.endm

.macro leave_kernel
    pop.w {r3-r11, pc}
.endm
