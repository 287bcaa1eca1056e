/* The transform (FIPS 203, algorithm 9) by Cooley-Tukey butterflies, in passes over 2, 2, 1 and 2
 * layers. The first gives every lane the bias, which sums and differences then keep. Each layer
 * moves a lane by at most U, so all stay positive. */
#include "mlkem_m0_lanes.inc"

@ lo, hi = lo + w hi, lo - w hi
.macro butterfly lo, hi
    multiply_lanes t, \hi
    subs \hi, \lo, t
    adds \lo, t
.endm

.macro two_layers
    mov w, held0
    butterfly x0, x2
    butterfly x1, x3
    mov w, held1
    butterfly x0, x1
    mov w, held2
    butterfly x2, x3
.endm

.macro first_layers
    .irp x, x0, x1, x2, x3
        add \x, bias
    .endr
    two_layers
.endm

@ All layers of the polynomial at `data`, and the return from either routine below. They come by BL,
@ as B does not reach far.
    .section .text.mlkem_m0_layers, "ax", %progbits
    .p2align 2
    .type mlkem_m0_layers, %function
    .thumb_func
mlkem_m0_layers:
    start_transform mlkem_m0_forward_twiddles, FORWARD_BIAS
    outer_pass first_layers
    middle_pass two_layers
    one_layer_pass butterfly
    inner_pass two_layers
    end_transform
end_function mlkem_m0_layers

@ void mlkem_ntt(int16_t poly[256])
@ in: 0 <= poly < Q    out: |poly| <= NTT_BOUND    secret: nothing
function mlkem_ntt
    save_registers
    bl mlkem_m0_layers
end_function mlkem_ntt

small   .req r5
etas    .req r6         @ eta in both lanes
nibbles .req r7         @ the low four bits of both lanes

@ void mlkem_ntt_small(int16_t out[256], const uint8_t small[128], unsigned eta)
@ in: eta is 2 or 3, and no nibble is above 2 eta    out: |out| <= SMALL_BOUND    secret: small, out
function mlkem_ntt_small
    save_registers
    stop_after 128, r1
    movs small, r1
    lsls etas, r2, #16
    adds etas, r2
    ldr nibbles, =0x000f000f
1:  .irp pair, 0, 2
        ldrb x0, [small, #\pair]
        ldrb x1, [small, #\pair + 1]
        .irp x, x0, x1
            lsls x2, \x, #12
            orrs \x, x2
            ands \x, nibbles
            subs \x, etas
        .endr
        stm data!, {x0, x1}
    .endr
    adds small, #4
    cmp small, stop
    bne 1b
    ldr x0, =512
    subs data, x0
    bl mlkem_m0_layers
end_function mlkem_ntt_small
