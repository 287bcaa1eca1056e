/* Keccak-f[1600] on two shares. Each share is a state of keccak_armv7m_layout.inc: interleaved
 * lanes, and rotations left to the barrel shifter. A round reads one copy and writes the other.
 * Only chi joins the shares, and it draws no randomness.
 *
 * Behind flash wait states a round takes as long as its bytes take to fetch. So theta's loads, and
 * those of its effects, are placed where a 16-bit encoding reaches: into r1-r7, from at most 124
 * bytes past another of r0-r7. */
#include "keccak_armv7m_layout.inc"
#include "masked_chi.inc"

sponge .req r0
rows_0 .req a_1     @ while theta sums the columns of a share: where its rows 0 and 3 start
rows_3 .req b_1

@ The members of masked_keccak_state.
.set .Lstate_bytes, 200
.set .Lcopy_bytes, 2 * .Lstate_bytes
.set .Ltheta, 0                     @ the effect on column x, half h of share s, at 40s + 8x + 4h
.set .Lshares, 80                   @ and after them the second copy
.set .Liota, .Lshares + 2 * .Lcopy_bytes    @ the next constants, and their end
.set .Lguard, .Liota + 8

.macro rho_at result, x, y
    .irp column, 0, 1, 2, 3, 4
        .if \column == (\x)
            look_up \result, rho, \column, \y
        .endif
    .endr
.endm

.macro turn_at result, x, y, half
    .irp column, 0, 1, 2, 3, 4
        .if \column == (\x)
            resting_turn \result, \column, \y, \half
        .endif
    .endr
.endm

.macro load_from_column register, y
    .if \y < 3
        ldr.n \register, [rows_0, #(8 * (.Lcolumn + 5 * \y) + 4 * .Lcolumn_half)]
    .else
        ldr.n \register, [rows_3, #(8 * (.Lcolumn + 5 * (\y - 3)) + 4 * .Lcolumn_half)]
    .endif
    turn_at .Lturn_\register, .Lcolumn, \y, .Lcolumn_half
.endm

@ Stores come after a run of loads, never before one.
.macro store_held
    str.w held, [sponge, #.Lheld_place]
.endm

@ Step n of the walk takes half n % 2 of column 2n % 5. Each effect needs two successive steps.
.macro parity out, step
    .set .Lcolumn, (2 * \step) % 5
    .set .Lcolumn_half, \step % 2
    load_from_column e_0, 0
    load_from_column d_0, 1
    load_from_column c_0, 2
    load_from_column b_0, 3
    load_from_column a_0, 4
    .if \step != 1
        store_held
    .endif
    combine eor, \out, e_0, d_0
    combine eor, \out, \out, c_0
    combine eor, \out, \out, b_0
    combine eor, \out, \out, a_0
.endm

@ The effect on the column between those of this step (left) and the next (right).
.macro effect share, step, left, right
    .set .Lunturned, .Lturn_\right
    .set .Lturn_\right, .Lunturned + 1 - \step % 2
    combine eor, held, \left, \right
    .set .Lturn_\right, .Lunturned
    .set .Lheld_place, .Ltheta + 40 * \share + 8 * ((2 * \step + 1) % 5) + 4 * (\step % 2)
.endm

.macro two_steps share, step, next, after
    parity e_1, \next
    effect \share, \step, d_1, e_1
    parity d_1, \after
    effect \share, \next, e_1, d_1
.endm

.macro theta_effects share
    add.w rows_0, sponge, #(.Lfrom + .Lstate_bytes * \share)
    add.w rows_3, rows_0, #3 * 40
    parity c_1, 0
    parity d_1, 1
    effect \share, 0, c_1, d_1
    two_steps \share, 1, 2, 3
    two_steps \share, 3, 4, 5
    two_steps \share, 5, 6, 7
    two_steps \share, 7, 8, 9
    store_held
    effect \share, 9, d_1, c_1
.endm

@ The lane half that rho and pi bring to place x of this half row.
.macro find_origin x
    .set .Lorigin_x, (\x + 3 * .Lrow) % 5
    rho_at .Lorigin_rho, .Lorigin_x, \x
    .set .Lorigin_half, .Lhalf ^ (.Lorigin_rho & 1)
.endm

.macro fetch_word register, share, x
    find_origin \x
    .set .Lorigin, 8 * (.Lorigin_x + 5 * \x) + 4 * .Lorigin_half
    ldr.w \register, [sponge, #(.Lfrom + .Lstate_bytes * \share + .Lorigin)]
    turn_at .Lturn_\register, .Lorigin_x, \x, .Lorigin_half
.endm

@ Narrow loads come in pairs, which keeps the wide instructions after them aligned.
.macro fetch_effect width, register, share, x
    find_origin \x
    ldr.\width \register, [sponge, #(.Ltheta + 40 * \share + 8 * .Lorigin_x + 4 * .Lorigin_half)]
    .set .Lleft_column, (.Lorigin_x + 4) % 5
    turn_at .Lturn_\register, .Lleft_column, 0, .Lorigin_half
.endm

@ The word takes the turn of the effect, except in lane (0, 0).
.macro theta_rho out, word, effect, x
    .if (.Lrow == 0) && (\x == 0)
        combine eor, \out, \word, \effect
    .else
        combine eor, \out, \effect, \word
    .endif
    find_origin \x
    word_turn .Lorigin_turn, .Lorigin_rho, .Lhalf
    .set .Lturn_\out, (.Lturn_\out + .Lorigin_turn) & 31
.endm

.macro destination register, share, x
    turn_at .Lexpected_turn, \x, .Lrow, .Lhalf
    .if .Lturn_\register != .Lexpected_turn
        .error "chi has made a word that does not have its resting turn"
    .endif
    .set .Ldestination, .Lto + .Lstate_bytes * \share + 8 * (\x + 5 * .Lrow) + 4 * .Lhalf
.endm

.macro put register, share, x
    destination \register, \share, \x
    str.w \register, [sponge, #.Ldestination]
.endm

.macro shared_half_row y, half
    .set .Lrow, \y
    .set .Lhalf, \half
    fetch_word c_1, 0, 0            @ each in a register that will not get its other share
    fetch_word d_1, 0, 1
    fetch_word e_1, 0, 2
    fetch_word a_1, 0, 3
    fetch_word b_1, 0, 4
    fetch_effect n, a_0, 0, 0
    fetch_effect n, b_0, 0, 1
    fetch_effect n, c_0, 0, 2
    fetch_effect n, d_0, 0, 3
    fetch_effect w, e_0, 0, 4
    store_held
    theta_rho a_0, c_1, a_0, 0
    theta_rho b_0, d_1, b_0, 1
    theta_rho c_0, e_1, c_0, 2
    theta_rho d_0, a_1, d_0, 3
    theta_rho e_0, b_1, e_0, 4
    fetch_word c_1, 1, 2
    fetch_word d_1, 1, 3
    fetch_word e_1, 1, 4
    fetch_effect n, a_1, 1, 2
    fetch_effect n, b_1, 1, 3
    fetch_effect w, spare, 1, 4
    theta_rho c_1, c_1, a_1, 2
    theta_rho d_1, d_1, b_1, 3
    theta_rho e_1, e_1, spare, 4
    fetch_word spare, 1, 0
    fetch_word held, 1, 1
    fetch_effect n, a_1, 1, 0
    fetch_effect n, b_1, 1, 1
    theta_rho a_1, spare, a_1, 0
    theta_rho b_1, held, b_1, 1
    .set .Lturn_guard, 0
    start_chi combine
    .if \y == 0
        ldr.w held, [sponge, #.Liota]
        ldr.w held, [held, #(8 * .Lround + 4 * (\half ^ .Lround))]
    .endif
    put b_0, 0, 1
    .if \y == 0
        eor.w a_0, a_0, held
    .endif
    put a_0, 0, 0
    put c_0, 0, 2
    put spare, 0, 3
    put e_0, 0, 4
    put a_1, 1, 0
    put b_1, 1, 1
    put c_1, 1, 2
    put e_1, 1, 4
    finish_chi combine
    destination held, 1, 3
    .set .Lheld_place, .Ldestination
.endm

.macro shared_round number
    .set .Lround, \number
    .set .Lfrom, .Lshares + .Lcopy_bytes * \number
    .set .Lto, .Lshares + .Lcopy_bytes * (1 - \number)
    theta_effects 0
    theta_effects 1
    .irp y, 0, 1, 2, 3, 4
        shared_half_row \y, 0
        shared_half_row \y, 1
    .endr
.endm

@ void saber_masked_keccak_permute(masked_keccak_state *)
@ in, out: the masks of the 50 words and the guard are uniform and independent
function saber_masked_keccak_permute
    enter_gadget
    adr.w a_0, 1f
    adr.w b_0, 2f
    strd a_0, b_0, [sponge, #.Liota]
    ldr.w guard, [sponge, #.Lguard]
    .set .Lheld_place, .Lshares + .Lcopy_bytes - 12 @ as a pair of rounds leaves it
    ldr.w held, [sponge, #.Lheld_place]
    b.w 2f
    .p2align 2
1:  iota_table
2:  shared_round 0
    shared_round 1
    ldr.w a_0, [sponge, #.Liota]
    ldr.w b_0, [sponge, #(.Liota + 4)]
    add.w a_0, a_0, #16
    str.w a_0, [sponge, #.Liota]
    cmp.w a_0, b_0
    bne.w 2b
    store_held
    str.w guard, [sponge, #.Lguard]
    leave_gadget
end_function saber_masked_keccak_permute
