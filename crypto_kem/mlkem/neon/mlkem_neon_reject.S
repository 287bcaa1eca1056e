/* Compares 12-bit values with q: to sample the matrix (FIPS 203, algorithm 7), and to check a key
 * (section 7.2). */
#include "mlkem_neon.inc"

    out .req x0
    in .req x1
    size .req x2
    start .req x3
    shuffles .req x4
    vector spread, 0                // the two bytes that hold each value
    vector shifts, 1
    vector weights, 2               // lane i has 2^i, and 2^8 to count it

.macro load_values n, base
    ldur a\n\()_q, [\base, #12 * \n]
    tbl a\n\().16b, {a\n\().16b}, spread.16b
.endm

.macro compare n, with
    clear_high_bits a\n, 0xf0
    cmhi u\n\().8h, \with\().8h, a\n\().8h
.endm

// A turn takes half a block, in groups of four and three vectors. One group is judged while the other
// is stored. This unpacks a group, and gives its verdicts.
.macro judge count, first, verdicts
    work_on \count, \first
    for_each load_values, in
    each ushl, 8h, a, a, shifts.8h
    for_each compare, modulus
    each and, 16b, u, u, weights.16b
    .if \first == 0
    addp u0.8h, u0.8h, u1.8h
    addp u2.8h, u2.8h, u3.8h
    addp v3.8h, u0.8h, u2.8h
    .else
    addp u4.8h, u4.8h, u5.8h
    addp u6.8h, u6.8h, u6.8h
    addp v3.8h, u4.8h, u6.8h
    .endif
    addp v3.8h, v3.8h, v3.8h
    umov \verdicts, v3.d[0]
.endm

// Appends the values of vector n that are below q. Halfword n % 4 of `verdicts` has their mask, and
// above that their count.
.macro keep n, verdicts
    ubfx x9, \verdicts, #16 * (\n % 4), #8
    ubfx x10, \verdicts, #16 * (\n % 4) + 8, #4
    add x9, shuffles, x9, lsl #4
    ldr u\n\()_q, [x9]
    tbl a\n\().16b, {a\n\().16b}, u\n\().16b
    str a\n\()_q, [out]
    add out, out, x10, lsl #1
.endm

.macro keep_group count, first, verdicts
    work_on \count, \first
    for_each keep, \verdicts
.endm

// Gives those values of `in` that are below q, and their number. `size` is a positive multiple of 84.
// It reads 4 bytes beyond those, and may write as many values as they hold. The output may run into
// input that has been read. For public data alone.
// size_t mlkem_neon_keep_below_q(int16_t *out, const uint8_t *in, size_t size)
function mlkem_neon_keep_below_q
    address_of x9, mlkem_neon_sieve
    address_of shuffles, mlkem_neon_shuffles
    ld1 {spread.8h, shifts.8h, weights.8h}, [x9]
    broadcast16 modulus, Q
    mov start, out
    judge 4, 0, x11
1:  judge 3, 4, x12
    add in, in, #84
    keep_group 4, 0, x11
    subs size, size, #84
    b.eq 2f
    judge 4, 0, x11
    keep_group 3, 4, x12
    b 1b
2:  keep_group 3, 4, x12
    sub x0, out, start
    lsr x0, x0, #1
    ret
end_function mlkem_neon_keep_below_q

// 1 if some value is q or more, and else 0. `size` is a positive multiple of 48.
// uint32_t mlkem_neon_beyond_q(const uint8_t *in, size_t size)
// secret: in
function mlkem_neon_beyond_q
    work_on 4
    .irp n, 0, 1, 2, 3
    movi u\n\().8h, #0
    .endr
1:  unpack12 a0, a1, a2, a3, x0
    each_pair umax, 8h, u, u, a
    add x0, x0, #48
    subs x1, x1, #48
    b.ne 1b
    umax u0.8h, u0.8h, u1.8h
    umax u2.8h, u2.8h, u3.8h
    umax u0.8h, u0.8h, u2.8h
    umaxv h0, u0.8h
    umov w0, v0.h[0]
    add w0, w0, #4096 - Q
    lsr w0, w0, #12
    ret
end_function mlkem_neon_beyond_q
