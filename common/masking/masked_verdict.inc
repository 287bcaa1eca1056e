/* The registers of the gadgets that handle the verdict, which exists in shares alone. */
#include "masking.inc"

verdict .req r0
source  .req r1
count   .req r2
same0   .req r3     @ all ones in each bit position that has met no difference
same1   .req r4
guard   .req r5
x0      .req r6
x1      .req r7
y0      .req r8
y1      .req r9
fresh   .req r10
t       .req r11

.macro load_verdict
    ldr same0, [verdict]
    ldr t, [sp]
    ldr same1, [verdict, #4]
    ldr t, [sp]
.endm

@ The new masks derive from the old, so the old shares go first.
.macro store_verdict
    str verdict, [verdict]
    str verdict, [verdict, #4]
    str same0, [verdict]
    flush_store verdict
    str same1, [verdict, #4]
.endm
