/* What every assembly file starts with. */
#include "target.h"
#include "stack_note.inc"

    .syntax unified
    .thumb

@ Opens a global routine, word-aligned, in a section of its own.
.macro function name, place=.text
    .section \place\().\name, "ax", %progbits
    .p2align 2
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

@ Opens a routine that SABER_RAM_CODE leaves to the linker script to place in RAM. The linker adds
@ the veneer that a call from flash needs.
.macro hot_function name
#if SABER_CODE_IN_RAM
    function \name, .ramfunc
#else
    function \name
#endif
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
