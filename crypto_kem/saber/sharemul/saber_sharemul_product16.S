/* Products of transforms modulo P, and the short form in which a secret's transform is kept.
 *
 * A block is two words, (c0, c2) and (c1, c3). The short form keeps three of the four words of two
 * blocks. As P = 1 modulo 32, adding a multiple of P gives a lane any low five bits, so words 0
 * and 2 carry the ten bits of each lane of word 3, and stay right modulo P themselves. */
#include "saber_sharemul.inc"

    .equ DIGITS, 0x001f001f
    .equ BLOCKS, 4                  @ a turn; eight would not fit a 1 KB flash cache

    total   .req r0
    a       .req r1
    s       .req r2
    zetas   .req r3
    a_02    .req r4
    a_13    .req r5
    s_02    .req r6
    s_13    .req r7
    z       .req r8
    even    .req r9
    odd     .req r10
    inverse .req r11                @ 1/P modulo 2^32
    q       .req r12
    rounder .req lr

#include "ntt16.inc"

@ low = low' + 2^16 high', plus the register `plus` if one is named. Here x' is the exact quotient
@ ((x/P modulo 2^32) P - x) / 2^32, which is -x / 2^32 modulo P, and within P/2 for any word x.
.macro reduce_pair low, high, plus
    mul \low, \low, inverse
    mul \high, \high, inverse
    .ifb \plus
    smmulr \low, \low, q
    .else
    smmlar \low, \low, q, \plus
    .endif
    smmulr \high, \high, q
    add.w \low, \low, \high, lsl #16
.endm

@ With z_i = zeta * a_i. The block's two stores wait in `even` and `odd` for the next loads.
.macro block k, add, short
    .set .Lcarried, \short && \k % 2
    .set .Ls_at, 8 * \k - \short * (\k / 2 * 4)
    ldr.w z, [zetas, #4 * \k]
    ldr.w a_02, [a, #8 * \k]
    ldr.w a_13, [a, #8 * \k + 4]
    ldr.w s_02, [s, #.Ls_at]
    .if .Lcarried
    ldr.w s_13, [s, #.Ls_at - 8]
    .else
    ldr.w s_13, [s, #.Ls_at + 4]
    .endif
    .if \k
    store_block (\k-1)
    .endif
    .if .Lcarried
    and s_13, s_13, #DIGITS
    and odd, s_02, #DIGITS
    add.w s_13, s_13, odd, lsl #5
    .endif

    plantard_lane odd, a_02, t, z
    plantard_lane even, a_13, b, z
    plantard_lane z, a_13, t, z
    pkhbt odd, a_02, odd             @ (a0, z2)
    pkhtb even, z, even, asr #16    @ (z1, z3)
    pkhbt z, a_13, z                 @ (a1, z3)

    smuadx even, even, s_13
    smlad even, odd, s_02, even      @ c0 = z1 s3 + z3 s1 + a0 s0 + z2 s2
    smuad odd, odd, s_13
    smlad odd, z, s_02, odd          @ c1 = a0 s1 + z2 s3 + a1 s0 + z3 s2
    smuad z, z, s_13
    smladx z, a_02, s_02, z           @ c2 = a1 s1 + z3 s3 + a0 s2 + a2 s0
    smuadx a_13, a_13, s_02
    smladx a_13, a_02, s_13, a_13       @ c3 = a1 s2 + a3 s0 + a0 s3 + a2 s1

    .if \add
    ldr.w s_02, [total, #8 * \k]
    ldr.w s_13, [total, #8 * \k + 4]
    reduce_pair even, z, s_02
    reduce_pair odd, a_13, s_13
    .else
    reduce_pair even, z
    reduce_pair odd, a_13
    .endif
.endm

.macro store_block k
    str.w even, [total, #8 * \k]
    str.w odd, [total, #8 * \k + 4]
.endm

.macro product add, short
    enter_kernel total, 512
    ldr.w zetas, =saber_sharemul_zetas16
    mov32 inverse, P_INV
    movw q, #P
    mov.w rounder, #PLANTARD_ROUNDER
1:  .irp k, 0, 1, 2, 3
    block \k, \add, \short
    .endr
    ldr.w z, [sp]
    store_block (BLOCKS-1)
    adds total, #8 * BLOCKS
    adds a, #8 * BLOCKS
    adds s, #(8 - 2 * \short) * BLOCKS
    adds zetas, #4 * BLOCKS
    cmp.w total, z
    bne.w 1b
    leave_kernel
.endm

@ void saber_sharemul_multiply16(int16_t total[256], const int16_t a[256], const int16_t s[256])
@ total = -a * s / 2^32. `total` may be `s`.
@ in: NTT16_LEAST <= a, s <= NTT16_MOST    secret: total, s
@ out: |lanes of total| <= PRODUCT16_BOUND, each word being low + 2^16 high
function saber_sharemul_multiply16
    product 0, 0
end_function saber_sharemul_multiply16

@ The same, added to `total`.
@ out: |lanes of total| grows by at most PRODUCT16_BOUND
function saber_sharemul_multiply_add16
    product 1, 0
end_function saber_sharemul_multiply_add16

@ The same as the first, with `s` in the short form, and apart from `total`.
@ in: NTT16_LEAST <= a <= NTT16_MOST    out: |lanes of total| <= PRODUCT16_BOUND
function saber_sharemul_multiply16_short
    product 0, 1
end_function saber_sharemul_multiply16_short

@ The same, added to `total`.
@ out: |lanes of total| grows by at most PRODUCT16_BOUND
function saber_sharemul_multiply_add16_short
    product 1, 1
end_function saber_sharemul_multiply_add16_short

    out     .req r0
    in      .req r1
    end     .req r2
    t       .req r3
    word0   .req r4
    word1   .req r5
    word2   .req r6
    word3   .req r7
    high    .req r8
    lift    .req r9                 @ a multiple of P in each lane, which makes the lane positive
    ratio   .req r10                @ 2^16 / P, rounded down

@ Gives each lane of `carrier` the low five bits of that lane of word3.
.macro carry carrier
    ssub16 t, \carrier, word3
    and t, t, #DIGITS
    mul t, t, q
    ssub16 \carrier, \carrier, t
.endm

@ void saber_sharemul_shorten16(int16_t out[192], const int16_t in[256])
@ in: NTT16_LEAST <= in <= NTT16_MOST    out: |out| <= SHORT16_BOUND    secret: both
function saber_sharemul_shorten16
    push.w {r4-r11, lr}
    add.w end, in, #512
    movw q, #P
    mov32 lift, FORWARD_LIFT * 0x10001
    movw ratio, #RATIO
1:  .irp k, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    ldr.w word\j, [in, #16 * \k + 4 * \j]
    .endr
    str.w word1, [out, #12 * \k + 4]
    sadd16 word3, word3, lift
    smulwb t, ratio, word3
    smulwt high, ratio, word3
    pkhbt t, t, high, lsl #16
    mls word3, t, q, word3          @ both lanes in [0, 1024)
    carry word0
    str.w word0, [out, #12 * \k]
    lsr.w word3, word3, #5
    carry word2
    str.w word2, [out, #12 * \k + 8]
    .endr
    adds out, #48
    adds in, #64
    cmp.w in, end
    bne.w 1b
    leave_kernel 0
end_function saber_sharemul_shorten16
