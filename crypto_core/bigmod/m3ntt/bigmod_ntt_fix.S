/* The form of a product's second operand, which is also the one that a context keeps. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

prime   .req r1
fermat  .req r2
one     .req r9
q       .req r12
rounder .req lr

.macro pack low, high
    times_word \low, one
    centre \high
    bfi \low, \high, #PRIME_BITS, #32 - PRIME_BITS
.endm

@ void bigmod_ntt_fix(int32_t fixed[192], const int32_t prime[192], const int32_t fermat[192])
@ Packs a part's two transforms as signed fields, of at most NTT_HALF and FNT_CENTRED.
@ in: |prime| <= NTT_FORWARD, |fermat| <= FNT_FORWARD    secret: all three
function bigmod_ntt_fix
    enter_kernel
    load_prime
    mov32 one, NTT_ONE
    add.w end, at, #PART
1:  ldm.w prime!, {x1-x3}
    ldm.w fermat!, {x4-x6}
    pack x1, x4
    pack x2, x5
    pack x3, x6
    stm.w at!, {x1-x3}
    cmp.w at, end
    bne.w 1b
    leave_kernel
end_function bigmod_ntt_fix
