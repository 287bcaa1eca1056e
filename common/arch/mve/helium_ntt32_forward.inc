/* The forward transform, by Cooley-Tukey butterflies with no reduction. A turn takes a, b, c and d:
 *
 *     u0, u1 = (a + w1 c) +- w2 (b + w1 d)
 *     u2, u3 = (a - w1 c) +- w3 (b - w1 d)
 *
 * It leaves the last butterfly, and the stores, to the next. */
#include "helium_ntt32.inc"

behind  .req r2                     @ where a transposing store goes
vb      .req q1
vc      .req q2
vd      .req q3

.macro put k, turns=-1
    .if .Ltransposes
        transposing vst4, \k, behind
    .else
        store u\k, \k, \turns
    .endif
.endm

.macro forward_turn
    load vd, 3
    earlier vadd.i32 u2, vc, u3
    vqrdmulh.s32 h, vd, w1_q
    earlier vsub.i32 u3, vc, u3
    load vc, 2
    vmul.i32 vd, vd, w1
    load vb, 1
    vmla.s32 vd, h, minus_q         @ w1 d
    earlier put 0
    vqrdmulh.s32 h, vc, w1_q
    earlier put 1
    vmul.i32 vc, vc, w1
    earlier put 2
    vmla.s32 vc, h, minus_q         @ w1 c
    earlier put 3
    vadd.i32 u2, vb, vd
    vqrdmulh.s32 h, u2, w2_q
    vsub.i32 u3, vb, vd
    .if .Lmiddle
        load u1, 0
        adds at, #.Lstep
    .else
        vldrw.u32 u1, [at], #.Lstep
    .endif
    vmul.i32 u2, u2, w2
    vadd.i32 u0, u1, vc
    twiddle w3, .Lfresh
    vmla.s32 u2, h, minus_q         @ w2 (b + w1 d)
    vsub.i32 vc, u1, vc             @ a - w1 c
    twiddle w1, .Lfresh
    vqrdmulh.s32 h, u3, w3_q
    vsub.i32 u1, u0, u2
    twiddle w2, .Lfresh
    vmul.i32 u3, u3, w3
    vadd.i32 u0, u0, u2
    vmla.s32 u3, h, minus_q         @ w3 (b - w1 d)
.endm

@ The same with vectors of twiddles, which take whichever register is free.
.macro forward_turn_by_lanes
    load vd, 3
    earlier vmla.s32 u3, h, minus_q
    quotients h
    twiddles vb, h
    earlier vadd.i32 u2, vc, u3
    vqrdmulh.s32 h, vd, h
    earlier vsub.i32 u3, vc, u3
    vmul.i32 vd, vd, vb
    load vc, 2
    vmla.s32 vd, h, minus_q         @ w1 d
    vldrw.u32 h, [table, #-16]
    vmul.i32 vb, vc, vb
    earlier put 0
    earlier put 1
    earlier put 2
    vqrdmulh.s32 vc, vc, h
    earlier put 3
    vmla.s32 vb, vc, minus_q        @ w1 c
    adds at, #.Lstep
    load vc, 1, -1
    vadd.i32 u2, vc, vd
    quotients h
    vsub.i32 u3, vc, vd
    twiddles vd, h
    load u1, 0, -1
    vqrdmulh.s32 h, u2, h
    vadd.i32 u0, u1, vb
    vmul.i32 u2, u2, vd
    quotients vd
    vmla.s32 u2, h, minus_q         @ w2 (b + w1 d)
    vsub.i32 vc, u1, vb             @ a - w1 c
    vqrdmulh.s32 h, u3, vd
    vsub.i32 u1, u0, u2
    twiddles vd, vd
    vadd.i32 u0, u0, u2
    vmul.i32 u3, u3, vd             @ w3 (b - w1 d), once the next turn has reduced it
.endm

.macro finish_turns
    .if .Ltransposes
        vadd.i32 u2, vc, u3
        vsub.i32 u3, vc, u3
        put 0
        put 1
    .else
        put 0
        vadd.i32 u2, vc, u3
        put 1
        vsub.i32 u3, vc, u3
    .endif
    put 2
    put 3
.endm

.macro forward_with_one_twiddle count=4
    twiddle w1
    twiddle w2
    twiddle w3
    turns forward_turn, \count
    finish_turns
.endm

@ These two need `poly`, `minus_q`, and `table` at their first layer.
.macro layers_1_and_2
    start_pass 256
    forward_with_one_twiddle 16
.endm

@ Of `count` times 16 words. Unless `in_order`, the result stays transposed.
.macro last_four_layers count, in_order
    start_pass 16, 1
    mov behind, poly
    twiddle w1
    twiddle w2
    turns forward_turn, \count
    finish_turns
    subs table, #16                 @ the last turn read ahead
    rsb plus_q, minus_q, #0
    start_pass 16, \in_order
    mov behind, poly
    turns forward_turn_by_lanes, \count
    vmla.s32 u3, h, minus_q
    finish_turns
.endm

.macro layers_3_to_8 in_order
    each_quarter forward_with_one_twiddle
    last_four_layers 16, \in_order
.endm
