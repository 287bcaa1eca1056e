@ The frame round each of the HAL's assembly routines. They keep to ARMv6-M, to serve every core.
    .syntax unified
    .thumb

.macro routine name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro end_routine name
    .ltorg
    .size \name, . - \name
.endm
