/* One product. The 1,024 bytes of the 32-bit transform are this routine's frame, and not part of
 * the caller's workspace, so that the sponge's frames use the same memory between products. */
#include "asm.inc"
#include "saber_hybrid.h"

    sum     .req r4                 @ with `first` in bit 0
    secret  .req r5
    work    .req r6

.macro modulo_prime ntt, basemul
    mov r0, work
    mov r1, secret
    bl \ntt
    mov r0, sp
    mov r1, work
    bl \basemul
.endm

@ void saber_hybrid_mac(saber_hybrid_sum *sum, const uint8_t *packed, const saber_small *secret,
@                       saber_hybrid_work *work)
@ sum = packed * secret, plus what sum held unless `first`, modulo 2^16.
@ in: work->request.bits is 13 or 10, and .first is 0 or 1; |secret| <= 5
@ secret: sum, secret, work
function saber_hybrid_mac
    push {r4-r6, lr}
    sub sp, #4 * SABER_N
    mov secret, r2
    mov work, r3
    ldm r3, {r2, r3}
    adds sum, r0, r3
    mov r0, sp
    bl saber_hybrid_ntt32
    modulo_prime saber_hybrid_ntt_3329, saber_hybrid_basemul_3329
    modulo_prime saber_hybrid_ntt_7681, saber_hybrid_basemul_7681_crt
    mov r0, sp
    bl saber_hybrid_inverse_begin
    mov r0, sp
    bic r1, sum, #1
    cmp r1, sum
    bne 1f
    bl saber_hybrid_inverse_add
    b 2f
1:  bl saber_hybrid_inverse_store
2:  add sp, #4 * SABER_N
    pop {r4-r6, pc}
end_function saber_hybrid_mac
