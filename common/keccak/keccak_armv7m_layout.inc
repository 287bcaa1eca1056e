/* How the ARMv7-M backend represents a state. All of this is worked out at assembly time.
 *
 * Halves.  A lane is two words: half 0 holds its even bits and half 1 its odd bits. A rotation
 *          of the lane rotates both words, and exchanges them if its distance is odd.
 * Turns.   Rounds execute no rotation. A word with turn t stands for itself rotated left by t,
 *          and the barrel shifter makes up the difference wherever two words meet. Between rounds
 *          each lane has a fixed turn. Between permutations the state either rests turned, as the
 *          rounds leave it, or is settled: every turn is 0.
 * Places.  A round writes each word over one that it has just read, so words wander within their
 *          column. After every fourth round, half h of lane (x, y) is back at byte
 *          8 (x + 5y) + 4h.
 *
 * The macros take x as a digit and the rest as expressions, and set the symbol `result`. */

/* The dense form is for the M4 and later cores, which outrun their flash: it has 16-bit encodings
 * wherever it can, and settles the state. The M3 stalls on a 32-bit access that straddles two words
 * of flash, so there every encoding is 32 bits wide. sponge.h knows the stack of both forms. */
#ifdef __ARM_FEATURE_DSP
#define KECCAK_DENSE 1
#else
#define KECCAK_DENSE 0
#endif

#include "keccak_armv7m_constants.inc"

@ The entry of lane (x, y) in a table of keccak_armv7m_constants.inc.
.macro look_up result, table, x, y
    .set \result, (.L\table\()_\x >> (6 * (\y))) & 63
.endm

.macro look_up_column result, table, x
    .set \result, (.L\table >> (6 * (\x))) & 63
.endm

@ How far a rotation of a lane by `bits` turns the word that ends up as `half`.
.macro word_turn result, bits, half
    .set \result, (((\bits) + 1 - (\half)) >> 1) & 31
.endm

.macro resting_turn result, x, y, half
    look_up .Llane_turn, resting, \x, \y
    word_turn \result, .Llane_turn, \half
.endm

.macro turn_between_rounds result, x, y, half
    look_up .Llane_turn, between, \x, \y
    word_turn \result, .Llane_turn, \half
.endm

@ out = left `op` right, with the turn of left. .Lturn_NAME is the turn of a register's word.
.macro combine op, out, left, right
    .set .Ldistance, (.Lturn_\left - .Lturn_\right) & 31
    .set .Lturn_\out, .Lturn_\left
    .if .Ldistance
        \op\().w \out, \left, \right, ror #.Ldistance
    .else
        \op\().w \out, \left, \right
    .endif
.endm

@ .Llow_NAME says whether 16-bit encodings reach the register.
.macro name_register name, number
    \name .req r\number
    .set .Llow_\name, \number < 8
.endm

@ As `combine`, in 16 bits where it can be. Those set the flags.
.macro compute op, out, left, right
    .set .Lshort, KECCAK_DENSE && .Llow_\left && .Llow_\right && (.Lturn_\left == .Lturn_\right)
    .ifc \out, \left
        .if .Lshort
            \op\()s \out, \right
            .exitm
        .endif
    .endif
    .ifc \op\out, eor\right
        .if .Lshort
            eors \out, \left
            .exitm
        .endif
    .endif
    combine \op, \out, \left, \right
.endm

@ out = one ^ other, with the turn of `other` if the condition holds, and else with that of `one`.
.macro xor_keeping out, one, other, condition
    .if \condition
        compute eor, \out, \other, \one
    .else
        compute eor, \out, \one, \other
    .endif
.endm

@ The byte offset of a word after so many rounds, found by following it back to the start.
.macro place result, x, y, half, rounds
    .set .Lplace_y, \y
    .set .Lplace_half, \half
    .rept (\rounds) % 4
        .set .Lplace_y, (2 * .Lplace_y + \x) % 5
        look_up .Lplace_rho, rho, \x, .Lplace_y
        .set .Lplace_half, .Lplace_half ^ (.Lplace_rho & 1)
    .endr
    .set \result, 8 * (\x + 5 * .Lplace_y) + 4 * .Lplace_half
.endm
