/* Instructions whose simulated leakage a test states, and some that the tracer must refuse. */
#include "asm.inc"

@ void leakage_probe(uint32_t cell[2], uint32_t a, uint32_t b, uint32_t c)
function leakage_probe
    eor.w r3, r1, r2, lsr #4
    str r1, [r0]
    ldrb r2, [r0, #1]
    cmp r3, r2
    ldrb r2, [r0, #4]
    cmp r2, #0
    it eq
    addeq r3, r3, r1
    bx lr
end_function leakage_probe

@ These three take (const uint32_t *cell).
function leakage_branch
    ldr r1, [r0]
    cmp r1, #0
    beq 1f
    nop
1:  bx lr
end_function leakage_branch

function leakage_lookup
    ldr r1, [r0]
    ldrb r1, [r0, r1]
    bx lr
end_function leakage_lookup

function leakage_divide
    udiv r0, r0, r0
    bx lr
end_function leakage_divide

@ int leakage_draw(void *context, uint8_t *out, size_t size, saber_rng *rng)
function leakage_draw
    bx r3
end_function leakage_draw
