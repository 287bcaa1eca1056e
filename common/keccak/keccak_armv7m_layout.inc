/* How the ARMv7-M backend represents a state. All of this is worked out at assembly time.
 *
 * Halves.  A lane is two words: half 0 holds its even bits and half 1 its odd bits. A rotation
 *          of the lane rotates both words, and exchanges them if its distance is odd.
 * Turns.   Rotations are never executed. A word with turn t stands for itself rotated left by t,
 *          and the barrel shifter makes up the difference wherever two words meet. Between rounds
 *          each lane has a fixed resting turn, and it keeps that between permutations too.
 * Places.  A round writes each word over one that it has just read, so words wander within their
 *          column. After every fourth round, half h of lane (x, y) is back at byte
 *          8 (x + 5y) + 4h.
 *
 * The macros take x as a digit and the rest as expressions, and set the symbol `result`. */
#if !defined(__ARM_ARCH_ISA_THUMB) || __ARM_ARCH_ISA_THUMB < 2
#error "KECCAK=armv7m needs a core with Thumb-2, such as Cortex-M3 or M4; KECCAK=portable does not"
#endif

#include "keccak_armv7m_constants.inc"

@ The entry of lane (x, y) in the table rho or resting.
.macro look_up result, table, x, y
    .set \result, (.L\table\()_\x >> (6 * (\y))) & 63
.endm

@ How far a rotation of a lane by `bits` turns the word that ends up as `half`.
.macro word_turn result, bits, half
    .set \result, (((\bits) + 1 - (\half)) >> 1) & 31
.endm

.macro resting_turn result, x, y, half
    look_up .Llane_turn, resting, \x, \y
    word_turn \result, .Llane_turn, \half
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
