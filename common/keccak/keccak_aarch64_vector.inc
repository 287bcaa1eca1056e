// Two states in the vector registers. Lane (x, y) of both is lxy, and u0 to u6 are spare.

.macro vector_row_names y, r0, r1, r2, r3, r4
    l0\y .req \r0
    l1\y .req \r1
    l2\y .req \r2
    l3\y .req \r3
    l4\y .req \r4
.endm

    vector_row_names 0, v0, v1, v2, v3, v4
    vector_row_names 1, v5, v6, v7, v8, v9
    vector_row_names 2, v10, v11, v12, v13, v14
    vector_row_names 3, v15, v16, v17, v18, v19
    vector_row_names 4, v20, v21, v22, v23, v24
    u0 .req v25
    u1 .req v26
    u2 .req v27
    u3 .req v28
    u4 .req v29
    u5 .req v30
    u6 .req v31

// Lanes number `even` and `odd`, the next, from the states at `first` and `second`.
.macro vector_load_pair first, second, even, odd
    ldr q25, [\first, #8 * \even]
    ldr q26, [\second, #8 * \even]
    zip1 v\even\().2d, v25.2d, v26.2d
    zip2 v\odd\().2d, v25.2d, v26.2d
.endm

.macro vector_store_pair first, second, even, odd
    zip2 v25.2d, v\even\().2d, v\odd\().2d
    stp d\even, d\odd, [\first, #8 * \even]
    str q25, [\second, #8 * \even]
.endm

.macro vector_pairs step, first, second, even, odd, rest:vararg
    \step \first, \second, \even, \odd
    .ifnb \rest
        vector_pairs \step, \first, \second, \rest
    .endif
.endm

.macro vector_first_24 step, first, second
    vector_pairs \step, \first, \second, 22, 23, 20, 21, 18, 19, 16, 17, 14, 15, 12, 13
    vector_pairs \step, \first, \second, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1
.endm

.macro vector_load first, second
    ldr d25, [\first, #192]
    ldr d26, [\second, #192]
    zip1 v24.2d, v25.2d, v26.2d
    vector_first_24 vector_load_pair, \first, \second
.endm

.macro vector_store first, second
    zip2 v25.2d, v24.2d, v24.2d
    str d24, [\first, #192]
    str d25, [\second, #192]
    vector_first_24 vector_store_pair, \first, \second
.endm

#if defined(__ARM_FEATURE_SHA3)
#include "keccak_aarch64_sha3.inc"
#else
#include "keccak_aarch64_neon.inc"
#endif
