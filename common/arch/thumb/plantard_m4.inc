/* Plantard's multiplication modulo an odd q below 2^13, on the two signed 16-bit lanes of a word,
 * by the DSP extension. The including file names two registers:
 *
 *   q         the modulus in its low half; the high half is ignored
 *   rounder   PLANTARD_ROUNDER
 *
 * A twiddle w is held as b / q modulo 2^32, where b is -2^32 w modulo q, centred (`plantard_word`
 * in scripts/tables/plantard.py). Any lane may go in, and a product is within (q - 1) / 2. */

    .equ PLANTARD_ROUNDER, 1 << 15

@ The high half of `out` becomes w times one lane of `in`, b or t. The low half is noise.
.macro plantard_lane out, in, lane, twiddle
    smulw\lane \out, \twiddle, \in
    smlabb \out, \out, q, rounder
.endm

@ Both lanes, into the high halves of `low` and of `in` itself.
.macro plantard_halves low, in, twiddle
    smulwb \low, \twiddle, \in
    smulwt \in, \twiddle, \in
    smlabb \low, \low, q, rounder
    smlabb \in, \in, q, rounder
.endm

@ Both lanes in one word. `in` is overwritten, and `out` may be it or `scratch`.
.macro plantard_pair out, in, scratch, twiddle
    plantard_halves \scratch, \in, \twiddle
    pkhtb \out, \in, \scratch, asr #16
.endm

@ Cooley-Tukey: lo, hi = lo + w hi, lo - w hi. The bound of lo grows by (q - 1) / 2.
.macro plantard_butterfly lo, hi, twiddle, scratch
    plantard_pair \scratch, \hi, \scratch, \twiddle
    ssub16 \hi, \lo, \scratch
    sadd16 \lo, \lo, \scratch
.endm
