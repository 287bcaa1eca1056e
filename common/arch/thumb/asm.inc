/* What every assembly file starts with. */
#include "target.h"
#include "stack_note.inc"

    .syntax unified
    .thumb

@ Opens a global routine, word-aligned, in a section of its own.
.macro function name
    .section .text.\name, "ax", %progbits
    .p2align 2
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

@ Closes a routine, behind its literal pool.
.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

@ Loads a 32-bit constant in two cycles, without touching memory (ARMv7-M).
.macro mov32 register, value
    movw \register, #((\value) & 0xffff)
    movt \register, #(((\value) >> 16) & 0xffff)
.endm
