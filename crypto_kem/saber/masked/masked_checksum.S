/* The checksum of a stored key, which finds accidents and is no defence against an attacker. */
#include "masking.inc"

out    .req r0
from   .req r1
count  .req r2
sum    .req r3
factor .req r12

@ void saber_masked_checksum(uint32_t *out, const void *from, size_t words)
@ in: words is a multiple of 8, and the two shares of a word lie at least 8 words apart
@
@ A step permutes the sum, and maps the word one to one: so a change of one word always shows. The
@ masks of the first polynomial make the sum uniform, and it stays so whatever follows. The rotation
@ keeps any bit of it from being linear in the words, where the two shares would cancel their mask.
@ Four words are held at a time, so that no register goes from one share of a word to the other.
function saber_masked_checksum
    enter_gadget
    mov32 factor, 0x9e3779b1
    mov sum, factor
1:  .rept 2
        ldm from!, {r4-r7}
        .irp word, r4, r5, r6, r7
            eor.w sum, \word, sum, ror #15
            mul sum, sum, factor
        .endr
    .endr
    subs count, #8
    bne 1b
    str sum, [out]
    leave_gadget
end_function saber_masked_checksum
