/* What the two Helium permutations share. Between permutations a state is 25 plain lanes. */
#include "helium.inc"
#include "keccak_helium_constants.inc"

@ A round loads its constants by whole vectors, so they have a section that a linker script can put
@ in data memory.
.macro constants name
#if SABER_CODE_IN_RAM
    .section .ramfunc.\name, "ax", %progbits
#else
    .section .rodata.\name, "a", %progbits
#endif
    .p2align 3
\name:
.endm
