/* From inverse transforms to the integer coefficients of a product.
 *
 * The CRT gives u + 65537 * k, where u is the folded residue modulo 65537, and k is centred modulo
 * 12289. That is the true coefficient c if |c| + |u| < 6145 * 65537. A sum of 384 products of limbs
 * leaves room for |u| <= 71680. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

q       .req r12
rounder .req lr

pieces .req r1
words  .req r2
mod0   .req r3
mod1   .req r4
fer0   .req r5
fer1   .req r6
factor .req r7
minus  .req r8                      @ NTT_CRT
mask   .req r9

.macro enter_crt
    enter_kernel
    load_prime
    mov32 minus, NTT_CRT
    movw mask, #0xffff
    add.w end, at, #PART
.endm

@ \u becomes the coefficient. \p times the word \by is its residue modulo 12289, over 65537.
.macro coefficient u, p, by
    mul \p, \p, \by
    mla \p, \u, minus, \p
    plantard \p
    add.w \u, \u, \p
    add.w \u, \u, \p, lsl #16
.endm

@ void bigmod_ntt_crt(int32_t c[192], const int32_t piece[384], size_t part)
@ The coefficients of a product in part 0 or 1, from its two inverse transforms. `c` may be `piece`.
@ out: |c| <= CRT_RESULT    secret: c, piece
function bigmod_ntt_crt
    enter_crt
    entry_of words, bigmod_ntt_untwists, r2, 64*4
1:  .rept 3
        ldr.w factor, [words]
        ldr.w fer0, [pieces, #PART]
        ldr.w mod0, [pieces]
        fold_up fer0, 1
        coefficient fer0, mod0, factor
        str fer0, [at], #4
        add.w pieces, pieces, #4
    .endr
    add.w words, words, #4
    cmp.w at, end
    bne.w 1b
    leave_kernel
end_function bigmod_ntt_crt

@ Undoes `split` on the way. Its root modulo 65537 is 1, or 2^8, whose inverse is -2^8.
.macro joining_crt negacyclic
    enter_crt
    ldr.w words, =bigmod_ntt_joining
    .if !\negacyclic
        ldr.w factor, [words, #4]   @ parts 0 and 1 have no twist, so row 0's factor serves all
    .endif
1:  .rept 3
        ldr.w mod0, [pieces]
        ldr.w fer0, [pieces, #PART]
        ldr.w mod1, [pieces, #PIECE]
        ldr.w fer1, [pieces, #PIECE + PART]
        ldr.w t, [words]
        .if \negacyclic
            ldr.w factor, [words, #4]
        .endif
        mul t, mod1, t
        plantard_reduce t, t
        sub.w mod1, mod0, t, asr #16
        add.w mod0, mod0, t, asr #16
        add.w fer0, fer0, fer1
        .if \negacyclic
            rsb fer1, fer0, fer1, lsl #1
            fold_up fer1, 8
        .else
            sub.w fer1, fer0, fer1, lsl #1
            fold fer1
        .endif
        fold fer0
        coefficient fer0, mod0, factor
        .if \negacyclic
            ldr.w factor, [words, #8]
        .endif
        coefficient fer1, mod1, factor
        str.w fer1, [at, #PART]
        str fer0, [at], #4
        add.w pieces, pieces, #4
    .endr
    add.w words, words, #12
    cmp.w at, end
    bne.w 1b
    leave_kernel
.endm

@ void bigmod_ntt_crt_cyclic(int32_t c[384], const int32_t pieces[768])
@ The same for a product in parts 0 and 1 together, which is modulo x^384 - 1.
@ out: |c| <= CRT_RESULT    secret: c, pieces
function bigmod_ntt_crt_cyclic
    joining_crt 0
end_function bigmod_ntt_crt_cyclic

@ void bigmod_ntt_crt_negacyclic(int32_t c[384], const int32_t pieces[768])
@ The same for parts 2 and 3, modulo x^384 + 1.
@ out: |c| <= CRT_RESULT    secret: c, pieces
function bigmod_ntt_crt_negacyclic
    joining_crt 1
end_function bigmod_ntt_crt_negacyclic
