/* Keccak's chi on five words in two shares: five in-place updates x ^= ~y & z and a guard word,
 * after Daemen and others. Together they permute the masks of the five words and the guard. So a
 * uniform sharing stays uniform, and the guard serves again in the next row.
 *
 * `with` is the macro that emits each instruction, such as `unrotated`. */
#include "masking.inc"

a_0    .req r1      @ the five words of a half row, in share 0
b_0    .req r2
c_0    .req r3
d_0    .req r4
e_0    .req r5
a_1    .req r6      @ and in share 1
b_1    .req r7
c_1    .req r8
d_1    .req r9
e_1    .req r10
guard  .req r11
spare  .req r12
held   .req lr      @ a temporary; between steps, a word that is still to be stored

.macro update x, y, z, with
    and_xor bic, \x\()_0, \x\()_1, \y\()_0, \y\()_1, \z\()_0, \z\()_1, held, , , \with
.endm

@ All but share 1 of d; share 0 of d goes to `spare`. Each update needs its z unchanged, but not its
@ y. That of d closes the circle, so its product is made first, on two copies of the guard.
.macro start_chi with
    and_xor bic, spare, guard, e_0, e_1, a_0, a_1, held, guard, guard, \with
    update a, b, c, \with
    \with eor, spare, d_0, spare
    update c, d, e, \with
    update e, a, b, \with
    update b, c, d, \with
.endm

@ Share 1 of d, in `held`.
.macro finish_chi with
    \with eor, held, d_1, guard
.endm
