/* What the Helium kernels share.
 *
 * The Cortex-M55 holds a unit (memory, integer or multiply) for two cycles with each vector
 * instruction, but starts an instruction for another unit in between. So neighbours in these files
 * take different units, and nothing uses a product in the very next instruction.
 *
 * Barrett multiplication by a constant w takes the pair (w, w_q), with w_q = round(w * 2^31 / q):
 *
 *     vqrdmulh h, x, w_q;  vmul x, x, w;  vmla x, h, -q
 *
 * gives x * w modulo q, within q/2 + |x| * q / 2^32. Its terms wrap around. */
#include "asm.inc"
#include "bigmod_helium_constants.inc"

#if !defined(__ARM_FEATURE_MVE) || defined(SABER_NO_FPU)
#error "m55ntt needs Helium, which soft float and SABER_NO_FPU forbid: take the variant m4fast"
#endif

    .equ BLOCKS, HELIUM_BLOCKS
    .equ VECTORS, HELIUM_BLOCK_VECTORS
    .equ BLOCK_BYTES, 16 * VECTORS
    .equ POLYNOMIAL_BYTES, BLOCKS * BLOCK_BYTES

.macro load_address register, symbol
    movw \register, #:lower16:\symbol
    movt \register, #:upper16:\symbol
.endm

.macro block_of_turns turn, is_first_block, is_last_block
    .set .Lvector, 0
    .rept VECTORS
        .set .Lfirst, \is_first_block && .Lvector == 0
        .set .Llast, \is_last_block && .Lvector == (VECTORS - 1)
        \turn
        .set .Lvector, .Lvector + 1
    .endr
.endm

@ Runs the macro `turn` for each vector of a polynomial, and takes lr. A turn may finish the vector
@ before its own, and load for the one after. It sees .Lfirst, .Llast and its block's .Lvector.
.macro each_vector turn
    mov lr, #BLOCKS - 2
    dls lr, lr
    block_of_turns \turn, 1, 0
.Lturn\@:
    block_of_turns \turn, 0, 0
    le lr, .Lturn\@
    block_of_turns \turn, 0, 1
.endm
