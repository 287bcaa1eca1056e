/* Instructions whose simulated leakage a test states. */
#include "asm.inc"

@ void leakage_probe(uint32_t *cell, uint32_t a, uint32_t b, uint32_t c)
function leakage_probe
    eor.w r3, r1, r2, lsr #4
    str r1, [r0]
    ldrb r2, [r0, #1]
    cmp r1, #0
    it eq
    addeq r3, r3, r1
    bx lr
end_function leakage_probe
