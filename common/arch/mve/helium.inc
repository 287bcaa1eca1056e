/* What every Helium kernel starts with.
 *
 * The Cortex-M55 holds a unit (memory, integer or multiply) for two cycles with each vector
 * instruction, but starts an instruction for another unit in between. So neighbours take different
 * units, and nothing uses a product in the very next instruction.
 *
 * Barrett multiplication by a constant w takes the pair (w, w_q), with w_q = round(w * 2^31 / q)
 * (`pair` in scripts/tables/barrett.py):
 *
 *     vqrdmulh h, x, w_q;  vmul x, x, w;  vmla x, h, -q
 *
 * gives x * w modulo q, within q/2 + |x| * q / 2^32. Its terms wrap around. It is no macro, as a
 * kernel puts other units' work between the three. */
#include "asm.inc"

#if !defined(__ARM_FEATURE_MVE) || defined(SABER_NO_FPU)
#error "This variant needs Helium, which soft float and SABER_NO_FPU forbid: take one for the M4"
#endif

@ Saves all that a routine must preserve, in 100 bytes. A frame below that is aligned to 8.
.macro enter frame_bytes=0
    push.w {r4-r11, lr}
    vpush {d8-d15}
    .if \frame_bytes
        sub sp, #\frame_bytes + 4
    .endif
.endm

.macro leave frame_bytes=0
    .if \frame_bytes
        add sp, #\frame_bytes + 4
    .endif
    vpop {d8-d15}
    pop.w {r4-r11, pc}
.endm

.macro block_of_turns turn, vectors, is_first_block, is_last_block
    .set .Lvector, 0
    .rept \vectors
        .set .Lfirst, \is_first_block && .Lvector == 0
        .set .Llast, \is_last_block && .Lvector == (\vectors - 1)
        \turn
        .set .Lvector, .Lvector + 1
    .endr
.endm

@ Runs the macro `turn` for each vector of three or more blocks of so many vectors, and takes lr. A
@ turn may finish the vector before its own, and load for the one after. It sees .Lfirst, .Llast and
@ its block's .Lvector.
.macro each_vector turn, blocks, vectors=1
    mov lr, #\blocks - 2
    dls lr, lr
    block_of_turns \turn, \vectors, 1, 0
.Lturn\@:
    block_of_turns \turn, \vectors, 0, 0
    le lr, .Lturn\@
    block_of_turns \turn, \vectors, 0, 1
.endm
