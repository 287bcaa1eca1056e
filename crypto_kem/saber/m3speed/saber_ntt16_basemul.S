/* Products of residues modulo x^2 - z. Each twiddle of the last forward layer is the z of one
 * residue, and its negative that of the next. */
#include "saber_limb.inc"

a_0     .req r0
a_1     .req r1
s_0     .req r2
s_1     .req r3
c_0     .req r4
c_1     .req r5
t       .req r6
q       .req r7
inverse .req r8                         @ 1 / q modulo 2^32
rounder .req r9
row     .req r10
a       .req r11
s       .req r12
out     .req lr

.equ STOP, 0                            @ on the stack: `a` in the last turn

@ c_0 = a_0 * s_0 + z * a_1 * s_1 and c_1 = a_0 * s_1 + a_1 * s_0, for residue k of this turn's eight.
@ With `fetch_stop`, leaves STOP in t.
.macro residue add, k, fetch_stop=0
    ldrsh a_0, [a, #4 * \k]
    ldrsh a_1, [a, #4 * \k + 2]
    ldrsh s_0, [s, #.Ls + 4 * \k]
    ldrsh s_1, [s, #.Ls + 4 * \k + 2]
    ldr t, [row, #.Lrow + 4 * (\k / 2)]
    .if \add
        ldrsh c_0, [out, #.Lout + 4 * \k]
        ldrsh c_1, [out, #.Lout + 4 * \k + 2]
    .endif
    plantard_product t, a_1, t
    asr.w t, t, #16                     @ |z * a_1| <= U
    mul a_1, a_1, s_0
    mla a_1, a_0, s_1, a_1
    mul a_0, a_0, s_0
    .if \k % 2
        mls a_0, t, s_1, a_0
    .else
        mla a_0, t, s_1, a_0
    .endif
    .if \fetch_stop
        ldr.w t, [sp, #STOP]
    .endif
    coefficient \add, c_0, a_0, (.Lout + 4 * \k)
    coefficient \add, c_1, a_1, (.Lout + 4 * \k + 2)
.endm

.macro coefficient add, c, product, at
    plantard_product \product, \product, inverse
    .if \add
        add \c, \c, \product, asr #16
    .else
        asr.w \c, \product, #16
    .endif
    strh \c, [out, #\at]
.endm

@ Moves a pointer on to the next turn early, and lets the offsets make up for it.
.macro advance pointer, offset, bytes
    add.w \pointer, \pointer, #\bytes
    .set \offset, -\bytes
.endm

@ The loop's own work goes between one residue's stores and the next one's loads.
.macro basemul add
    push.w {r3-r11, lr}
    mov.w out, r0
    mov.w a, r1
    mov.w s, r2
    find_limb row, r3, t
    add.w t, a, #LIMB_BYTES - 32
    str.w t, [sp, #STOP]
    mov.w rounder, #ROUNDER
    ldr q, [row, #LIMB_PRIME]
    ldr inverse, [row, #LIMB_PRIME_INVERSE]
    add.w row, row, #LIMB_FORWARD + ROW_BYTES + 12
    .irp offset, .Ls, .Lout, .Lrow
        .set \offset, 0
    .endr
1:  residue \add, 0
    advance s, .Ls, 32
    residue \add, 1
    advance out, .Lout, 32
    residue \add, 2
    advance row, .Lrow, ROW_BYTES
    residue \add, 3
    residue \add, 4
    residue \add, 5
    residue \add, 6, fetch_stop=1
    cmp.w a, t
    residue \add, 7
    add.w a, a, #32
    bne.w 1b
    pop.w {r3-r11, pc}
.endm

@ void saber_m3_basemul16(int16_t out[128], const int16_t a[128], const int16_t s[128],
@                         unsigned number)
@ out = -a * s / 2^32; it may be `a`. saber_ntt16_split.S gives S.
@ in: |a| <= 4096 + 7U, |s| <= S + 6U    out: |out| <= U    secret: s, out
function saber_m3_basemul16
    basemul add=0
end_function saber_m3_basemul16

@ The same, added to `out`.
@ out: |out| grows by at most U
function saber_m3_basemul16_add
    basemul add=1
end_function saber_m3_basemul16_add
