/* What lies in the opaque types of bigmod.h, under the seal of call.h. */
#ifndef BIGMOD_OBJECTS_H
#define BIGMOD_OBJECTS_H

#include "bigmod.h"
#include "bigmod_ring.h"
#include "call.h"

typedef BIGMOD_NAME(context) public_context;
typedef BIGMOD_NAME(value) public_value;

#define OBJECT_TAG(kind) SABER_TAG((kind) << 20 | ARITH_TAG << 12 | BIGMOD_WORDS)
#define CONTEXT_TAG OBJECT_TAG(0xbU)
#define VALUE_TAG OBJECT_TAG(0xcU)

/* Its identity is the fingerprint of the modulus, from which all else follows. */
typedef struct BIGMOD_OBJECT {
    uint32_t head, identity;
    bigmod_ring ring;
    uint32_t end;
} sealed_context;

/* Its seal takes in the context's identity too, so it holds under that modulus alone. */
typedef struct BIGMOD_OBJECT {
    uint32_t head, identity;
    arith_value value;
    uint32_t end;
} sealed_value;

SABER_STATIC_ASSERT(context_fits, sizeof(sealed_context) <= sizeof(public_context));
SABER_STATIC_ASSERT(value_fits, sizeof(sealed_value) <= sizeof(public_value));

SABER_INLINE void seal_context(sealed_context *ctx) {
    ctx->identity = saber_fingerprint(&ctx->ring.n, sizeof ctx->ring.n);
    saber_seal(&ctx->head, &ctx->end, CONTEXT_TAG, ctx->identity);
}

SABER_INLINE int context_is_sealed(const sealed_context *ctx) {
    return saber_is_sealed(&ctx->head, &ctx->end, CONTEXT_TAG, ctx->identity);
}

SABER_INLINE void seal_value(sealed_value *a, const sealed_context *ctx) {
    a->identity = saber_fingerprint(&a->value, sizeof a->value);
    saber_seal(&a->head, &a->end, VALUE_TAG, a->identity + ctx->identity);
}

SABER_INLINE int value_is_sealed(const sealed_value *a, const sealed_context *ctx) {
    return saber_is_sealed(&a->head, &a->end, VALUE_TAG, a->identity + ctx->identity);
}

#endif
