/* Steps of a 16-bit NTT on two signed lanes a word, with the registers of plantard_m4.inc. The
 * prime p is a run-time value. Montgomery's steps need -1/p modulo 2^16 in the high half of q. */
#include "plantard_m4.inc"

@ Montgomery's reduction of a whole word. The high half of `out` becomes in / 2^16 modulo p.
@ out: |high half| <= |in| / 2^16 + p/2; the low half is zero. `scratch` may be `out`, but not `in`.
.macro montgomery16 out, in, scratch, modulus=q
    smulbt \scratch, \in, \modulus
    smlabb \out, \scratch, \modulus, \in
.endm

@ Loads or stores the registers xj named, as words of `ntt16_three_layers`.
.macro ntt16_words operation, data, numbers:vararg
    .irp j, \numbers
    .if .Lreversed
    \operation x\j, [\data, #.Loffset + (\j % 2 * 4 + (\j & 2) + \j / 4) * .Lstride]
    .else
    \operation x\j, [\data, #.Loffset + \j * .Lstride]
    .endif
    .endr
.endm

@ Three layers on eight words that lie `stride` bytes apart, from `offset` past `data`, in place.
@ `table` points at the seven twiddles, layer by layer; neither pointer moves.
@ Needs registers named x0 to x7. The bound of each lane grows by 3 * (p - 1)/2 at most.
@ `step` is the butterfly, `loaded` a macro to run first, and `reversed` takes the words in
@ bit-reversed order.
.macro ntt16_three_layers data, offset, stride, table, twiddle, scratch, \
                          step=plantard_butterfly, loaded, reversed=0
    .set .Loffset, \offset
    .set .Lstride, \stride
    .set .Lreversed, \reversed
    ntt16_words ldr.w, \data, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w \twiddle, [\table]
    \loaded
    \step x0, x4, \twiddle, \scratch
    \step x1, x5, \twiddle, \scratch
    \step x2, x6, \twiddle, \scratch
    \step x3, x7, \twiddle, \scratch
    ldr.w \twiddle, [\table, #4]
    \step x0, x2, \twiddle, \scratch
    \step x1, x3, \twiddle, \scratch
    ldr.w \twiddle, [\table, #12]
    \step x0, x1, \twiddle, \scratch
    ldr.w \twiddle, [\table, #16]
    ntt16_words str.w, \data, 0
    \step x2, x3, \twiddle, \scratch
    ldr.w \twiddle, [\table, #8]            @ with x0 stored, twiddles come two at a time
    ldr.w x0, [\table, #20]
    ntt16_words str.w, \data, 1
    \step x4, x6, \twiddle, \scratch
    \step x5, x7, \twiddle, \scratch
    \step x4, x5, x0, \scratch
    ldr.w \twiddle, [\table, #24]
    ntt16_words str.w, \data, 2, 3, 4, 5
    \step x6, x7, \twiddle, \scratch
    ntt16_words str.w, \data, 6, 7
.endm
