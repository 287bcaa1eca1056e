/* Between a bank and its 32 packed fields of any width (FIPS 204, algorithms 16 to 19), or its 32
 * flags. Nothing beyond the packed bytes is read or written, and they may lie at any address.
 *
 * These macros use t6, t7, x9 and x10. That leaves t0 to t5 for a kernel's constants. */
#include "mldsa_neon.inc"

.macro fetch_fields x, n, bits, from, layout
    .if \bits == 3                  // the 12 bytes do not fill a vector
    ldr \x\()_d, [\from]
    ldr t6_s, [\from, #8]
    zip1 \x\().2d, \x\().2d, t6.2d
    .elseif \n * \bits / 2 + 16 <= 4 * \bits
    ldur \x\()_q, [\from, #\n * \bits / 2]
    .else
    ldur \x\()_q, [\from, #4 * \bits - 16]
    .endif
    ldr t7_q, [\layout, #32 + 16 * \n]
    tbl \x\().16b, {\x\().16b}, t7.16b
.endm

// Fills bank `g` from `from`, which stays. `layout` points to mldsa_neon_layoutBITS: its shuffles give
// each lane the bytes of its field, and its factors then move the field to the top.
.macro unpack g, bits, from, layout
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    fetch_fields \g\n, \n, \bits, \from, \layout
    .endr
    ldp t6_q, t7_q, [\layout]
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n & 1
    apply mul, 4s, \g\n, \g\n, t7.4s
    .else
    apply mul, 4s, \g\n, \g\n, t6.4s
    .endif
    .endr
    each ushr, 4s, \g, \g, #32-\bits
.endm

// `to` takes the eight fields of x and y, joined in pairs.
.macro join to, x, y
    uzp2 t7.4s, \x\().4s, \y\().4s
    uzp1 \to\().4s, \x\().4s, \y\().4s
    sli \to\().4s, t7.4s, #width
.endm

.macro join_words x
    ushr t7.2d, \x\().2d, #32
    sli \x\().2d, t7.2d, #width
.endm

// Vector n has two pieces of 2 width bits. Two stores that overlap write their first and last 8 bytes.
.macro store_pieces x, n, to
    fmov x9, \x\()_d
    umov x10, \x\().d[1]
    stur \x\()_d, [\to, #\n * width / 2]
    lsl x10, x10, #64 - 2 * width
    orr x10, x10, x9, lsr #4 * width - 64
    stur x10, [\to, #(\n + 1) * width / 2 - 8]
.endm

// Stores the first `count` vectors of a bank, whose lanes hold `width` bits: 17 to 32. `to` moves on.
.macro store_words g, count, to
    .if width == 32
    str \g\()0_q, [\to]
    .else
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n < \count
    join_words \g\n
    .endif
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \n < \count
    store_pieces \g\n, \n, \to
    .endif
    .endr
    .endif
    add \to, \to, #\count * width / 2
.endm

// Stores bank `g`, and spoils it. Each field must fit its bits. `to` moves on.
.macro pack g, bits, to
    .set width, \bits
    .if width <= 16
    join \g\()0, \g\()0, \g\()1
    join \g\()1, \g\()2, \g\()3
    join \g\()2, \g\()4, \g\()5
    join \g\()3, \g\()6, \g\()7
    .set width, 2 * width
    .endif
    .if width <= 16
    join \g\()0, \g\()0, \g\()1
    join \g\()1, \g\()2, \g\()3
    .set width, 2 * width
    .endif
    .if width <= 16
    join \g\()0, \g\()0, \g\()1
    .set width, 2 * width
    .endif
    store_words \g, (8*\bits/width), \to
.endm

// Byte i of each half is 2^i.
.macro load_weights weights
    address_of x9, mldsa_neon_weights
    ldr \weights\()_q, [x9]
.endm

// Four bytes at the bottom of x take a bit from each byte of the masks x and y.
.macro gather_bits x, y, weights
    and \x\().16b, \x\().16b, \weights\().16b
    and \y\().16b, \y\().16b, \weights\().16b
    addp \x\().16b, \x\().16b, \y\().16b
    addp \x\().16b, \x\().16b, \x\().16b
    addp \x\().16b, \x\().16b, \x\().16b
.endm

// Stores a bit for each mask of bank `g`, and spoils it. `to` moves on.
.macro pack_flags g, weights, to
    uzp1 \g\()0.8h, \g\()0.8h, \g\()1.8h
    uzp1 \g\()1.8h, \g\()2.8h, \g\()3.8h
    uzp1 \g\()2.8h, \g\()4.8h, \g\()5.8h
    uzp1 \g\()3.8h, \g\()6.8h, \g\()7.8h
    uzp1 \g\()0.16b, \g\()0.16b, \g\()1.16b
    uzp1 \g\()1.16b, \g\()2.16b, \g\()3.16b
    gather_bits \g\()0, \g\()1, \weights
    str \g\()0_s, [\to], #4
.endm

// Fills bank `g` with a mask for each bit at `from`, which stays. `weights` is mldsa_neon_weights.
.macro unpack_flags g, from, weights
    ld1r {t6.4s}, [\from]
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    access_at ldr, \g\n, \weights, 16+16*\n
    .endr
    each cmtst, 4s, \g, \g, t6.4s
.endm

// Raises `most` to the largest of bank `g`, and spoils that.
.macro track_largest most, g
    umax \g\()0.4s, \g\()0.4s, \g\()1.4s
    umax \g\()2.4s, \g\()2.4s, \g\()3.4s
    umax \g\()4.4s, \g\()4.4s, \g\()5.4s
    umax \g\()6.4s, \g\()6.4s, \g\()7.4s
    umax \g\()0.4s, \g\()0.4s, \g\()2.4s
    umax \g\()4.4s, \g\()4.4s, \g\()6.4s
    umax \most\().4s, \most\().4s, \g\()0.4s
    umax \most\().4s, \most\().4s, \g\()4.4s
.endm

.macro largest_lane to, most
    umaxv \most\()_s, \most\().4s
    fmov \to, \most\()_s
.endm
