/* Keccak-f[1600] for AArch64, on one, two or three states. A state is 25 plain lanes, aligned to 8.
 * Each routine is a loop of one round. */
#include "aarch64.inc"
#include "keccak_identity.h"

#include "keccak_aarch64_constants.inc"
#include "keccak_aarch64_scalar.inc"
#include "keccak_aarch64_vector.inc"

constants saber_keccak_iota
    iota_table
end_constants saber_keccak_iota

    .equ IOTA_BYTES, 24 * 8

// The frame of a routine that has a state in the general registers
    .equ IOTA_AT, 0                 // for scalar_iota
    .equ STATES_AT, 16
    .equ SAVED_AT, 48
    .equ SCALAR_FRAME, 144
    .equ VECTOR_FRAME, 64

// `pair` is save_pair or restore_pair.
.macro callers_registers pair
    \pair x19, x20, SAVED_AT
    \pair x21, x22, (SAVED_AT + 16)
    \pair x23, x24, (SAVED_AT + 32)
    \pair x25, x26, (SAVED_AT + 48)
    \pair x27, x28, (SAVED_AT + 64)
    \pair x29, x30, (SAVED_AT + 80)
.endm

// Takes the state at x0 into the general registers, and leaves x1 and x2 as they are.
.macro scalar_enter frame
    sign_return
    open_frame \frame
    address_of x3, saber_keccak_iota
    sub x3, x3, #8
    add x4, x3, #IOTA_BYTES
    stp x3, x4, [sp, #IOTA_AT]
    str x0, [sp, #STATES_AT]
    callers_registers save_pair
    scalar_state ldp, ldr, x0
    .irp y, 1, 2, 3, 4
        ror a0\y, a0\y, #owed_0\y
    .endr
.endm

.macro scalar_leave frame
    ldr x0, [sp, #STATES_AT]
    .irp y, 1, 2, 3, 4
        ror a0\y, a0\y, #(64 - owed_0\y)
    .endr
    scalar_state stp, str, x0
    callers_registers restore_pair
    close_frame \frame
    check_return
    ret
.endm

// A slot in the vector round for the next `count` instructions of the scalar one, if there is one.
.macro beside count
    .if scalar_done < SCALAR_ROUND
        scalar_round scalar_done, scalar_done + \count
        .set scalar_done, scalar_done + \count
    .endif
.endm

// void saber_keccak_permute(void *state)
// secret: the state
function saber_keccak_permute
#if defined(__ARM_FEATURE_SHA3)
    mov x1, x0                      // both halves of the vectors work on the same state
    b SYMBOL(saber_keccak_permute_two)
#else
    scalar_enter SCALAR_FRAME
1:  scalar_round
    b.ne 1b
    scalar_leave SCALAR_FRAME
#endif
end_function saber_keccak_permute

// void saber_keccak_permute_two(void *first, void *second)
// secret: the states
function saber_keccak_permute_two
    open_frame VECTOR_FRAME
    callers_vectors save_pair
    vector_load x0, x1
    address_of x2, saber_keccak_iota
    add x3, x2, #IOTA_BYTES
    .set scalar_done, SCALAR_ROUND
1:  vector_round
    ld1r {u6.2d}, [x2], #8
    cmp x2, x3
    eor l00.16b, l00.16b, u6.16b
    b.ne 1b
    vector_store x0, x1
    callers_vectors restore_pair
    close_frame VECTOR_FRAME
    ret
end_function saber_keccak_permute_two

// void saber_keccak_permute_three(void *first, void *second, void *third)
// secret: the states
function saber_keccak_permute_three
    scalar_enter (SCALAR_FRAME + VECTOR_FRAME)
    stp x1, x2, [sp, #STATES_AT + 8]
    callers_vectors save_pair, SCALAR_FRAME
    vector_load x1, x2
    .set scalar_done, 0
1:  vector_round
    beside SCALAR_ROUND
    ldr t0, [sp, #IOTA_AT]
    ld1r {u6.2d}, [t0]
    eor l00.16b, l00.16b, u6.16b
    b.ne 1b
    ldp x1, x2, [sp, #STATES_AT + 8]
    vector_store x1, x2
    callers_vectors restore_pair, SCALAR_FRAME
    scalar_leave (SCALAR_FRAME + VECTOR_FRAME)
end_function saber_keccak_permute_three

function SABER_KECCAK_IS_LINKED
    .global saber_archives_differ_in_KECCAK_or_CORE
saber_archives_differ_in_KECCAK_or_CORE:
    ret
end_function SABER_KECCAK_IS_LINKED
