/* The turns of words.py, which the compact and the ordered backend share. */
#include "keccak_armv7m_layout.inc"
#include "keccak_words_constants.inc"

@ The entry of a word in a table of keccak_words_constants.inc. All three may be expressions.
.macro look_up_word result, table, x, y, half
    .irp row, 0, 1, 2, 3, 4
        .if \row == (\y)
            .if \half
                .set \result, (.L\table\()_1_\row >> (6 * (\x))) & 63
            .else
                .set \result, (.L\table\()_0_\row >> (6 * (\x))) & 63
            .endif
        .endif
    .endr
.endm

.macro turn_of_word result, x, y, half
    look_up_word \result, turn, \x, \y, \half
.endm

@ out = one ^ other, with the turn `wanted` if either has it.
.macro xor_towards out, one, other, wanted
    xor_keeping \out, \one, \other, (.Lturn_\other == \wanted)
.endm

@ Adds a word to one half of its column's parity.
.macro add_to_parity out, parity, word, x, half
    look_up_word .Lwanted, parity, \x, 0, \half
    xor_towards \out, \parity, \word, .Lwanted
.endm
