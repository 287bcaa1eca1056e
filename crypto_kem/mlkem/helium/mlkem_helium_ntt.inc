/* To the shared passes, a polynomial is 128 words. No layer parts the two coefficients of a word, so
 * loads, stores and transpositions stay as they are, and only the arithmetic takes halfword lanes.
 * Seven layers are three such passes, and layer 1 alone. */
#include "mlkem_helium_constants.inc"

#define s32 s16
#define i32 i16

@ Does `half` on each half of the polynomial, in which it takes four turns. It takes r2.
.macro each_half half:vararg
    start_pass 64
    add r2, at, #512
.Lhalf\@:
    \half
    adds at, #256 - 4 * .Lstep
    cmp at, r2
    bne .Lhalf\@
.endm
