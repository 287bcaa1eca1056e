/* Layers 1 and 2 of the forward transform, straight from the packed forms. Their twiddles are
 * 80, 80^2 and 80^3, so plain 32-bit products suffice. */
#include "radix4.inc"
#include "saber_m3_32bit_constants.inc"

    .cpu cortex-m3

root1      .req r7
root2      .req r8
root3      .req r9
reciprocal .req r10                     @ 2^14 / 80, which is about 2^14 * 80^3 / Q
stop       .req r11
in         .req lr

@ sum -= Q * floor(b * reciprocal / 2^14), which all but cancels its term 80^3 * b. Clobbers b.
.macro cancel sum, b
    mul \b, \b, reciprocal
    asr.w \b, \b, #14
    mls \sum, \b, q, \sum
.endm

@ The values of x0 + x1 y + x2 y^2 + x3 y^3 at y = 80, -80, 80^3 and -80^3, in x0, x1, x2 and x3.
.macro two_layers reduce
    mul t, x2, root2
    add_and_subtract x0, x2, t
    mul t, x1, root1
    mla t, x3, root3, t
    mul u, x3, root1
    mla u, x1, root3, u
    .if \reduce
        cancel t, x3
        cancel u, x1
    .endif
    add_and_subtract x0, x1, t
    add_and_subtract x2, x3, u
.endm

.macro enter
    push.w {r4-r11, lr}
    mov.w data, r0
    mov.w in, r1
    add.w stop, r0, #256
    mov.w root1, #ROOT
    mov.w root2, #ROOT * ROOT
    mov.w root3, #ROOT * ROOT * ROOT
.endm

@ Sixteen columns a turn. Each word is read from the halfword where its coefficient starts, but
@ never from beyond the turn's own bytes.
.macro split_packed bits
    enter
    mov32 q, MODULUS
    mov.w reciprocal, #ROOT_RECIPROCAL
1:  .set .Lk, 0
    .rept 16
        .set .Lwindow, .Lk * \bits / 16 * 2
        .if .Lwindow > 2 * \bits - 4
            .set .Lwindow, 2 * \bits - 4
        .endif
        .irp quarter, 0, 1, 2, 3
            ldr x\quarter, [in, #.Lwindow + \quarter * 8 * \bits]
        .endr
        .irp x, x0, x1, x2, x3
            sbfx \x, \x, #.Lk * \bits - 8 * .Lwindow, #\bits
        .endr
        two_layers reduce=1
        column str, (4 * .Lk), 256
        .set .Lk, .Lk + 1
    .endr
    add.w in, in, #2 * \bits
    add.w data, data, #64
    cmp.w data, stop
    bne.w 1b
    pop.w {r4-r11, pc}
.endm

@ void saber_m3_32_split13(int32_t out[256], const uint8_t in[416])
@ Takes the coefficients as signed. `in` lies at any address.
@ out: |out| < 1.8 Q    secret: nothing
function saber_m3_32_split13
    split_packed 13
end_function saber_m3_32_split13

@ void saber_m3_32_split10(int32_t out[256], const uint8_t in[320])
@ out: |out| < 1.8 Q
function saber_m3_32_split10
    split_packed 10
end_function saber_m3_32_split10

quarters02 .req r6                      @ four coefficients each of the first and third quarter
quarters13 .req r10

@ void saber_m3_32_split_small(int32_t out[256], const saber_small *in)
@ out: |out| < 0.11 Q for any nibbles    secret: both
function saber_m3_32_split_small
    enter
1:  ldr quarters13, [in, #64]
    ldr quarters02, [in], #4
    .irp k, 0, 1, 2, 3
        sbfx x0, quarters02, #8 * \k, #4
        sbfx x1, quarters13, #8 * \k, #4
        sbfx x2, quarters02, #8 * \k + 4, #4
        sbfx x3, quarters13, #8 * \k + 4, #4
        two_layers reduce=0
        column str, (4 * \k), 256
    .endr
    add.w data, data, #16
    cmp.w data, stop
    bne.w 1b
    pop.w {r4-r11, pc}
end_function saber_m3_32_split_small
