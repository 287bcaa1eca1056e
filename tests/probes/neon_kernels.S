/* One vector of each kind of Neon reduction, for the tests of the proof. Q is 3329 or 8380417. */
#include "aarch64.inc"

.macro splat vector, value
    mov w2, #(\value) & 0xffff
    movk w2, #((\value) >> 16) & 0xffff, lsl #16
    dup \vector, w2
.endm

.macro kernel name
function \name
    ldr q0, [x0]
    ldr q1, [x1]
.endm

.macro end_kernel name
    str q0, [x0]
    ret
end_function \name
.endm

// void butterfly16(int16_t a[8], const int16_t b[8])
// in: |a| <= 8Q, |b| <= 32767    out: |a| <= 9Q
kernel butterfly16
    splat v7.8h, 3329
    movi v4.8h, #17
    movi v5.8h, #167
    mul v2.8h, v1.8h, v4.8h
    sqrdmulh v3.8h, v1.8h, v5.8h
    mls v2.8h, v3.8h, v7.8h
    add v0.8h, v0.8h, v2.8h
end_kernel butterfly16

// void reduce16(int16_t a[8])
// in: |a| <= 32767    out: |a| <= U + 1
kernel reduce16
    splat v7.8h, 3329
    splat v5.8h, 20159
    sqdmulh v3.8h, v0.8h, v5.8h
    srshr v3.8h, v3.8h, #11
    mls v0.8h, v3.8h, v7.8h
end_kernel reduce16

// void montgomery16(int16_t a[8], const int16_t b[8])
// in: |a| <= 32767, |b| <= Q    out: |a| <= Q + 1
kernel montgomery16
    splat v7.8h, 3329
    splat v6.8h, -3327
    mul v2.8h, v1.8h, v6.8h
    mul v2.8h, v0.8h, v2.8h
    sqdmulh v0.8h, v0.8h, v1.8h
    sqdmulh v2.8h, v2.8h, v7.8h
    shsub v0.8h, v0.8h, v2.8h
end_kernel montgomery16

// void wide16(int16_t a[8], const int16_t b[8])
// in: |a|, |b| <= 3Q    out: |a| <= 1.5Q
kernel wide16
    splat v7.8h, 3329
    splat v6.8h, 3327
    rev32 v4.8h, v1.8h
    smull v2.4s, v0.4h, v1.4h
    smull2 v3.4s, v0.8h, v1.8h
    smlal v2.4s, v0.4h, v4.4h
    smlal2 v3.4s, v0.8h, v4.8h
    uzp1 v0.8h, v2.8h, v3.8h
    mul v0.8h, v0.8h, v6.8h
    smlal v2.4s, v0.4h, v7.4h
    smlal2 v3.4s, v0.8h, v7.8h
    uzp2 v0.8h, v2.8h, v3.8h
end_kernel wide16

// void canonical16(int16_t a[8])
// in: 0 <= a < 2Q    out: 0 <= a < Q
kernel canonical16
    splat v7.8h, 3329
    sub v1.8h, v0.8h, v7.8h
    umin v0.8h, v0.8h, v1.8h
end_kernel canonical16

// void chain16(int16_t a[8], const int16_t b[8])
// in: |a|, |b| <= 32767    out: |a| <= 9Q
function chain16
    mov x9, x30
    bl reduce16
    mov x30, x9
    b butterfly16
end_function chain16

// void unbounded16(int16_t a[8], const int16_t b[8])
// in: |a|, |b| <= 5Q    out: |a| <= 32768
kernel unbounded16
    add v0.8h, v0.8h, v1.8h
end_kernel unbounded16

// void copied16(int16_t a[8])
// in: |a| <= 200    out: |a| <= 200
// It keeps nine bits of the first number, the lowest of them alone in a byte.
kernel copied16
    ldrh w2, [x0]
    lsl w2, w2, #7
    strh w2, [x0]
    ldrb w2, [x0]
    ldrb w3, [x0, #1]
    bfi w2, w3, #8, #8
    sbfx w2, w2, #7, #9
    mov v0.h[0], w2
end_kernel copied16

// void wide32(int32_t a[4], const int32_t b[4])
// in: |a| <= 2Q, |b| <= 128Q    out: |a| <= 1.5Q
kernel wide32
    splat v7.4s, 8380417
    splat v6.4s, 58728449
    rev64 v4.4s, v1.4s
    smull v2.2d, v0.2s, v1.2s
    smull2 v3.2d, v0.4s, v1.4s
    smlal v2.2d, v0.2s, v4.2s
    smlal2 v3.2d, v0.4s, v4.4s
    stp q2, q3, [sp, #-32]!
    ldp q2, q3, [sp], #32
    uzp1 v0.4s, v2.4s, v3.4s
    mul v0.4s, v0.4s, v6.4s
    smlsl v2.2d, v0.2s, v7.2s
    smlsl2 v3.2d, v0.4s, v7.4s
    uzp2 v0.4s, v2.4s, v3.4s
end_kernel wide32

// void canonical32(int32_t a[4])
// in: |a| < Q    out: 0 <= a < Q
kernel canonical32
    splat v7.4s, 8380417
    sshr v1.4s, v0.4s, #31
    and v1.16b, v1.16b, v7.16b
    add v0.4s, v0.4s, v1.4s
end_kernel canonical32
