/* Steps of a 32-bit NTT on Cortex-M4, for any odd modulus Q below 2^30. Registers are arguments.
 *
 * Barrett multiplication by a constant w takes the pair (w, w_q), with w_q = round(w * 2^32 / Q).
 * For every 32-bit x, the number x*w - round(x*w_q / 2^32)*Q is within Q/2 + |x| * Q / 2^33. Its
 * terms wrap around; only sums that are stored or multiplied again must fit 32 bits. */

@ hi = lo - w*hi: a butterfly but for its sum, which is 2 lo less that. The sum of the butterfly
@ before it may come in between, and so need not wait for its products on a Cortex-M7 or M33.
.macro ntt32_difference lo, hi, w, w_q, q, t, earlier_lo, earlier_hi
    smmulr \t, \hi, \w_q
    .ifnb \earlier_lo
    rsb \earlier_lo, \earlier_hi, \earlier_lo, lsl #1
    .endif
    mls \hi, \hi, \w, \lo
    mla \hi, \t, \q, \hi
.endm

@ (lo, hi) = (lo + w*hi, lo - w*hi). The new lo goes to `sum`, which may be `lo` or `t`.
@ `t` may be `w_q`.
.macro ntt32_butterfly_to sum, lo, hi, w, w_q, q, t
    ntt32_difference \lo, \hi, \w, \w_q, \q, \t
    rsb \sum, \hi, \lo, lsl #1
.endm

.macro ntt32_butterfly lo, hi, w, w_q, q, t
    ntt32_butterfly_to \lo, \lo, \hi, \w, \w_q, \q, \t
.endm

@ The butterfly for w = 1, which reduces nothing.
.macro ntt32_add_sub lo, hi
    add.w \lo, \lo, \hi
    sub.w \hi, \lo, \hi, lsl #1
.endm

@ hi = (hi:lo) / 2^32 modulo Q, within Q/2 + |hi:lo| / 2^32, for q_inv = -1/Q modulo 2^32.
@ It leaves lo = 0, so that loading hi starts the next 64-bit sum.
.macro ntt32_montgomery lo, hi, q, q_inv, t
    mul \t, \lo, \q_inv
    smlal \lo, \hi, \t, \q
.endm

/* Two layers at a time, with their three twiddles in registers. A column is four words:
 *
 *     first layer     (x0, x2) and (x1, x3) by w1
 *     second layer    (x0, x1) by w2, (x2, x3) by w3
 *
 * These macros take all fourteen registers:
 *
 *     r0  the polynomial    r2-r5  x0-x3    r7-r12  w1, w1_q, w2, w2_q, w3, w3_q
 *     r1  the twiddles      r6     t        lr      Q
 *
 * A column's last store waits in t until the next loads are issued, where it costs nothing. */

@ Takes the next three twiddles. Unless a store is still `waiting`, this starts a turn.
.macro ntt32_load_twiddles waiting=0
    .set .Ltwiddle_at, 4
    .irp register, r8, r9, r10, r11, r12
    ldr.w \register, [r1, #.Ltwiddle_at]
    .set .Ltwiddle_at, .Ltwiddle_at + 4
    .endr
    ldr r7, [r1], #24
    .if \waiting == 0
    .set .Lwaiting_at, -1
    .endif
.endm

@ Two accesses, in 16 bits each if both reach: one alone would misalign the code after it.
.macro ntt32_two op, first, second, at, step
    .if \at + \step < 128
    \op\().n \first, [r0, #\at]
    \op\().n \second, [r0, #\at + \step]
    .else
    \op\().w \first, [r0, #\at]
    \op\().w \second, [r0, #\at + \step]
    .endif
.endm

.macro ntt32_store_waiting
    .if .Lwaiting_at >= 0
    str.w r6, [r0, #.Lwaiting_at]
    .endif
.endm

@ `count` adjacent columns. The first has x0 at byte `start`, and x1 and x2 `to_x1` and `to_x2` on.
.macro ntt32_columns count, start, to_x1, to_x2
    .set .Lcolumn_at, \start
    .rept \count
    ntt32_two ldr, r2, r3, .Lcolumn_at, \to_x1
    ntt32_two ldr, r4, r5, (.Lcolumn_at + \to_x2), \to_x1
    ntt32_store_waiting
    ntt32_difference r3, r5, r7, r8, lr, r6
    ntt32_difference r2, r4, r7, r8, lr, r6, r3, r5
    ntt32_difference r2, r3, r9, r10, lr, r6, r2, r4
    ntt32_difference r4, r5, r11, r12, lr, r6, r2, r3
    ntt32_two str, r2, r3, .Lcolumn_at, \to_x1
    str.w r5, [r0, #.Lcolumn_at + \to_x1 + \to_x2]
    rsb r6, r5, r4, lsl #1
    .set .Lwaiting_at, .Lcolumn_at + \to_x2
    .set .Lcolumn_at, .Lcolumn_at + 4
    .endr
.endm

@ Moves `step` bytes on, and repeats until r0 is the word at [sp].
.macro ntt32_repeat label, step
    ldr.w r2, [sp]
    ntt32_store_waiting
    add.w r0, r0, #\step
    cmp.w r0, r2
    bne.w \label
.endm

/* Layers 3 to 6 of a forward transform, on whole quarters of 64 words from r0 to the word at [sp].
 * Each loop stays well within the 1 KB that the STM32's flash accelerator caches.
 *
 * `rewind` names a macro that points r0 back at the first quarter, and r1 at the twiddles of its
 * layers 5 and 6. A quarter has one set for layers 3 and 4, and four sets for those. */
.macro ntt32_layers_3_to_6 rewind
.Lquarter\@:
    ntt32_load_twiddles
    ldr.w r6, [r0, #128 - 4]        @ a turn stores what the one before left: at first, this
    .set .Lwaiting_at, 128 - 4
.Lhalf_quarter\@:
    ntt32_columns 8, 0, 64, 128
    add.w r0, r0, #32
    adds r1, #2                     @ bit 1 counts the two turns
    lsls r2, r1, #31
    bcs.w .Lhalf_quarter\@
    ldr r2, [sp]
    str.w r6, [r0, #128 - 4]
    adds r0, #256 - 64
    subs r1, #4
    cmp r0, r2
    bne.w .Lquarter\@

    \rewind
.Lsixteenths\@:
    ntt32_load_twiddles
    ntt32_columns 4, 0, 16, 32
    ntt32_load_twiddles waiting=1
    ntt32_columns 4, 64, 16, 32
    ntt32_repeat .Lsixteenths\@, 128
.endm
