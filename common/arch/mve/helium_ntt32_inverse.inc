/* The inverse transform, by Gentleman-Sande butterflies. A turn takes u0 to u3. With
 * x = w2 (u0 - u1) and y = w3 (u2 - u3), its results are
 *
 *     (u0 + u1) + (u2 + u3),  x + y,  w1 ((u0 + u1) - (u2 + u3)),  w1 (x - y).
 *
 * It leaves the next to finish and store the last two. Only the first result grows
 * fourfold: the second pass reduces it. The last pass scales all four. */
#include "helium_ntt32.inc"

scale   .req r11
scale_q .req r12
vx      .req q1
vy      .req q2
vz      .req q3

.set .Las_it_is, 0
.set .Lreduced, 1
.set .Lscaled, 2

@ .Lahead is 1 once `at` has moved on to the next turn. A load moves it, where one can.
.macro take k
    .if \k == 0
        .set .Lahead, 0
    .endif
    .if .Ltransposes
        transposing vld4, \k, at
        .set .Lahead, \k / 3
    .elseif \k == 0 && .Lmiddle == 0
        vldrw.u32 u0, [at], #.Lstep
        .set .Lahead, 1
    .else
        load u\k, \k, -.Lahead
    .endif
.endm

@ A narrow result goes to halfwords, among which `poly` moves as `at` does among the words.
.macro give vector, k, turns=0
    .set .Lturns, \turns - .Lahead
    .if \turns && .Lfirst
    .elseif .Lnarrow
        vstrh.32 \vector, [poly, #(\k * .Ldistance - .Lmiddle + .Lturns * .Lstep) / 2]
    .else
        store \vector, \k, .Lturns
    .endif
.endm

.macro inverse_turn
    take 0
    earlier vmla.s32 vz, h, minus_q
    take 1
    earlier vqrdmulh.s32 h, vy, w1_q
    take 2
    earlier vmul.i32 vy, vy, w1
    take 3
    earlier vmla.s32 vy, h, minus_q
    vsub.i32 vx, u0, u1
    vqrdmulh.s32 h, vx, w2_q
    vadd.i32 u0, u0, u1
    give vy, 3, -1
    vmul.i32 vx, vx, w2
    vsub.i32 vy, u2, u3
    twiddle w1, .Lfresh
    vmla.s32 vx, h, minus_q
    vadd.i32 u2, u2, u3
    give vz, 2, -1
    vqrdmulh.s32 h, vy, w3_q
    vsub.i32 vz, u0, u2
    vmul.i32 vy, vy, w3
    vadd.i32 u0, u0, u2
    vmla.s32 vy, h, minus_q
    .if .Lsums == .Las_it_is
        give u0, 0
        vadd.i32 u1, vx, vy
    .elseif .Lsums == .Lreduced
        twiddle w2
        vqrdmulh.s32 h, u0, scale_q
        vadd.i32 u1, vx, vy
        twiddle w3
        vmla.s32 u0, h, minus_q
        give u0, 0
    .else
        vqrdmulh.s32 h, u0, scale_q
        vadd.i32 u1, vx, vy
        vmul.i32 u0, u0, scale
        vsub.i32 vy, vx, vy
        vmla.s32 u0, h, minus_q
        give u0, 0
        vqrdmulh.s32 h, u1, scale_q
        .if .Lnarrow
            adds poly, #.Lstep / 2
        .endif
        .if !.Lahead
            adds at, #.Lstep
            .set .Lahead, 1
        .endif
        vmul.i32 u1, u1, scale
        vmla.s32 u1, h, minus_q
    .endif
    vqrdmulh.s32 h, vz, w1_q
    give u1, 1
    .if .Lsums != .Lscaled
        vsub.i32 vy, vx, vy
    .endif
    vmul.i32 vz, vz, w1
.endm

@ The same with vectors of twiddles, which take whichever register is free.
.macro inverse_turn_by_lanes
    take 0
    earlier vqrdmulh.s32 vx, vy, h
    take 1
    earlier twiddles h, h
    take 2
    earlier vmul.i32 vy, vy, h
    take 3
    earlier vmla.s32 vy, vx, minus_q
    vsub.i32 vx, u0, u1
    quotients h
    vadd.i32 u0, u0, u1
    twiddles u1, h
    give vy, 3, -1
    vqrdmulh.s32 h, vx, h
    vsub.i32 vy, u2, u3
    vmul.i32 vx, vx, u1
    vadd.i32 u2, u2, u3
    quotients u3
    vmla.s32 vx, h, minus_q
    give vz, 2, -1
    twiddles u1, u3
    vsub.i32 vz, u0, u2
    vqrdmulh.s32 u3, vy, u3
    vadd.i32 u0, u0, u2
    vmul.i32 vy, vy, u1
    quotients h
    vmla.s32 vy, u3, minus_q
    give u0, 0
    twiddles u2, h
    vadd.i32 u1, vx, vy
    vqrdmulh.s32 u3, vz, h
    give u1, 1
    vmul.i32 vz, vz, u2
    vsub.i32 vy, vx, vy
    vmla.s32 vz, u3, minus_q
.endm

.macro inverse_turns count, sums
    .set .Lsums, \sums
    turns inverse_turn, \count
    vmla.s32 vz, h, minus_q
    vqrdmulh.s32 h, vy, w1_q
    give vz, 2
    vmul.i32 vy, vy, w1
    vmla.s32 vy, h, minus_q
    give vy, 3
.endm

.macro inverse_with_one_twiddle count=4, sums=.Las_it_is
    twiddle w2
    twiddle w3
    twiddle w1
    inverse_turns \count, \sums
.endm

@ Of `count` times 16 words.
.macro undo_four_layers count, in_order
    .set .Lnarrow, 0
    start_pass 16, \in_order
    rsb plus_q, minus_q, #0
    turns inverse_turn_by_lanes, \count
    vqrdmulh.s32 vx, vy, h
    give vz, 2
    twiddles h, h
    vmul.i32 vy, vy, h
    vmla.s32 vy, vx, minus_q
    give vy, 3
    start_pass 16, 1
    ldr scale_q, [table], #4
    twiddle w2
    twiddle w3
    inverse_turns \count, .Lreduced
    subs table, #16                 @ the last turn read ahead
.endm

@ Needs `poly`, `minus_q` and `table`. Unless `in_order`, the input is transposed. With `narrow`,
@ the result is the low halfwords alone, and goes to the address in `scale`.
.macro layers_8_to_1 in_order, narrow
    undo_four_layers 16, \in_order
    each_quarter inverse_with_one_twiddle
    start_pass 256
    .set .Lnarrow, \narrow
    .if \narrow
        add poly, scale, #.Lmiddle / 2
    .endif
    twiddle scale
    inverse_with_one_twiddle 16, .Lscaled
.endm
