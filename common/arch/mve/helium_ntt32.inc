/* What the passes of a transform of 256 words share. A pass does two layers, on four vectors a
 * turn. scripts/tables/helium.py lays out the twiddles and finds the bounds. The file that includes
 * this defines Q and Q_INV, which is 1/Q modulo 2^32.
 *
 * The last two layers work within blocks of four words. For them each four blocks are transposed,
 * so that a lane is a block, and the twiddles are vectors. */
#include "helium.inc"

poly    .req r0
at      .req r1                     @ the turn's vectors
table   .req r3
w1      .req r4                     @ the twiddle between the halves of the four vectors
w1_q    .req r5
w2      .req r6                     @ within the first half
w2_q    .req r7
w3      .req r8                     @ within the second
w3_q    .req r9
minus_q .req r10
plus_q  .req r4                     @ while the twiddles are vectors

h       .req q0                     @ a Barrett quotient
u0      .req q4
u1      .req q5
u2      .req q6
u3      .req q7

@ A pass whose vectors lie `distance` bytes apart. The next turn has those beside them, or if they
@ are neighbours the next four, with its own twiddles. `at` is the first, or where that would leave
@ some out of reach, their middle.
.macro start_pass distance, transposes=0
    .set .Ldistance, \distance
    .set .Lfresh, \distance == 16
    .set .Lstep, 16 + 48 * (.Lfresh & 1)
    .set .Lmiddle, \distance / 256 * 384
    .set .Ltransposes, \transposes
    add at, poly, #.Lmiddle
.endm

@ Of vector k in this turn, or in one so many turns ahead.
.macro load vector, k, turns=0
    vldrw.u32 \vector, [at, #\k * .Ldistance - .Lmiddle + \turns * .Lstep]
.endm

.macro store vector, k, turns=0
    vstrw.32 \vector, [at, #\k * .Ldistance - .Lmiddle + \turns * .Lstep]
.endm

@ Stage k of a transposing load or store of u0 to u3. The last moves the pointer on.
.macro transposing instruction, k, pointer
    .if \k == 3
        \instruction\k\().32 {q4, q5, q6, q7}, [\pointer]!
    .else
        \instruction\k\().32 {q4, q5, q6, q7}, [\pointer]
    .endif
.endm

.macro twiddle w, condition=1
    .if \condition
        ldrd \w, \w\()_q, [table], #8
    .endif
.endm

@ The table has only w_q for the last two layers. It lies so near w 2^31 / Q that it gives w back.
.macro quotients vector
    vldrw.u32 \vector, [table], #16
.endm

.macro twiddles vector, quotients
    vqrdmulh.s32 \vector, \quotients, plus_q
.endm

@ Runs `turn` so many times. The first has no earlier one to finish.
.macro turns turn, count
    mov.w lr, #\count - 1
    dls lr, lr
    .set .Lfirst, 1
    \turn
    .set .Lfirst, 0
.Lturn\@:
    \turn
    le lr, .Lturn\@
.endm

.macro earlier instruction:vararg
    .if !.Lfirst
        \instruction
    .endif
.endm

@ Does `quarter` on each quarter of the polynomial, in which it takes four turns.
.macro each_quarter quarter
    start_pass 64
    add r12, at, #1024
.Lquarter\@:
    \quarter
    adds at, #256 - 4 * .Lstep
    cmp at, r12
    bne .Lquarter\@
.endm
