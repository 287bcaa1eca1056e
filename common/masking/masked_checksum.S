/* The checksum of a stored key, which finds accidents and is no defence against an attacker. */
#include "masking.inc"

out    .req r0
from   .req r1
count  .req r2
sum    .req r3
factor .req r12

.macro two_words first, second
    eor.w sum, \first, sum, ror #15
    mla sum, sum, factor, \second
.endm

@ void saber_masked_checksum(uint32_t *out, const void *from, size_t words)
@ in: words is a multiple of 16, and the two shares of a word lie at least 8 words apart
@
@ A step permutes the sum, and maps each word one to one: so a change of one word always shows. The
@ masks of the first polynomial make the sum uniform, and it stays so whatever follows. The rotation
@ keeps any bit of it from being linear in the words, where the two shares would cancel their mask.
@ Four words are held at a time, so that no register goes from one share of a word to the other.
function saber_masked_checksum
    enter_gadget
    mov32 factor, 0x9e3779b1
    mov sum, factor
1:  .rept 4
        ldm from!, {r4-r7}
        two_words r4, r5
        two_words r6, r7
    .endr
    subs count, #16
    bne 1b
    str sum, [out]
    leave_gadget
end_function saber_masked_checksum
