/* The product of two transforms, coefficient by coefficient. */
#include "asm.inc"
#include "mldsa_m3.inc"

    out      .req r0
    left     .req r1
    right    .req r2
    end      .req r3
    x0       .req r4
    x1       .req r5
    y0       .req r6
    y1       .req r7
    t        .req r8
    rounding .req r12
    q_inv    .req lr

@ void mldsa_multiply(int32_t out[256], const int32_t a[256], const int32_t b[256])
@ out = a * b / 2^32. `out` may be `a`.
@ in: -NTT_BOUND <= a < Q, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: all
function mldsa_multiply
    push {r4-r8, lr}
    mov32 q_inv, Q_INV
    mov rounding, #PRODUCT_ROUNDING
    add end, out, #1024
1:  .rept 2
    ldm left!, {x0, x1}
    ldm right!, {y0, y1}
    product x0, y0, t, rounding
    product x1, y1, t, rounding
    asrs x0, #8
    asrs x1, #8
    stm out!, {x0, x1}
    .endr
    cmp out, end
    bne 1b
    pop {r4-r8, pc}
end_function mldsa_multiply
