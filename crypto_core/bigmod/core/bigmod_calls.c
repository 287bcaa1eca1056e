/* The calls of bigmod.h on a context. Each works in a deeper frame, and leaves through the wipe.
 * Its checks have a frame below that, so that their list of buffers adds nothing to the stack. */
#include "bigmod_declassify.h"
#include "bigmod_objects.h"

/* A number is copied before anything is written. A value is used where it lies, so the result `r`
 * may replace it only whole. */
/* clang-format off */
#define NUMBER(start, role) {start, BIGMOD_BYTES, role}
#define CONTEXT(start, role) {start, sizeof(public_context), role}
#define VALUE(start, role) {start, sizeof(public_value), role}
/* clang-format on */
#define OPERAND(start, r) VALUE(start, (start) == (r) ? BUFFER_REPLACEABLE : BUFFER_IN)

static int refuse(void *out, size_t size, int status) {
    saber_wipe(out, size);
    return status;
}

/* ---- Contexts and values ---- */

SABER_NOINLINE static int read_modulus(bigmod_number *n, sealed_context *ctx,
                                       const uint8_t *modulus) {
    if (SABER_CHECK_BUFFERS(CONTEXT(ctx, BUFFER_OUT), NUMBER(modulus, BUFFER_REPLACEABLE))) {
        return BIGMOD_ERR_INPUT;
    }
    bigmod_read(n->words, modulus, BIGMOD_WORDS);
    return declassify_modulus_odd(n->words[0] & 1)
               ? BIGMOD_OK
               : refuse(ctx, sizeof(public_context), BIGMOD_ERR_KEY);
}

SABER_NOINLINE static int init(sealed_context *ctx, const uint8_t *modulus, saber_mark *mark) {
    bigmod_number x, y;
    ring_work work;
    const int status = read_modulus(&x, ctx, modulus);

    if (status == BIGMOD_OK) {
        saber_unseal(&ctx->head);
        copy(&ctx->ring.n, &x);
        ring_init(&ctx->ring, &x, &y, &work);
        seal_context(ctx);
    }
    *mark = RING_MARK(&x);
    return status;
}

int BIGMOD_NAME(init)(public_context *ctx, const uint8_t *modulus) {
    SABER_ENTER();
    saber_mark mark;
    int status = init((sealed_context *)ctx, modulus, &mark);
    return saber_wipe_stack(status, mark);
}

void BIGMOD_NAME(wipe_context)(public_context *ctx) {
    saber_wipe(ctx, ctx ? sizeof *ctx : 0);
}

void BIGMOD_NAME(wipe_value)(public_value *a) {
    saber_wipe(a, a ? sizeof *a : 0);
}

/* ---- Products ---- */

SABER_NOINLINE static int check_entry(sealed_value *r, const uint8_t *number,
                                      const sealed_context *ctx) {
    if (SABER_CHECK_BUFFERS(VALUE(r, BUFFER_OUT), NUMBER(number, BUFFER_REPLACEABLE),
                            CONTEXT(ctx, BUFFER_IN))) {
        return BIGMOD_ERR_INPUT;
    }
    return context_is_sealed(ctx) ? BIGMOD_OK : refuse(r, sizeof(public_value), BIGMOD_ERR_KEY);
}

SABER_NOINLINE static int enter(sealed_value *r, const uint8_t *number, const sealed_context *ctx,
                                saber_mark *mark) {
    bigmod_number x;
    ring_work work;
    const int status = check_entry(r, number, ctx);

    if (status == BIGMOD_OK) {
        bigmod_read(x.words, number, BIGMOD_WORDS);
        saber_unseal(&r->head);
        ring_enter(&r->value, &x, &ctx->ring, &work);
        seal_value(r, ctx);
    }
    *mark = RING_MARK(&work);
    return status;
}

int BIGMOD_NAME(to_montgomery)(public_value *r, const uint8_t *number, const public_context *ctx) {
    SABER_ENTER();
    saber_mark mark;
    int status = enter((sealed_value *)r, number, (const sealed_context *)ctx, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int check_exit(uint8_t *number, const sealed_value *a,
                                     const sealed_context *ctx) {
    if (SABER_CHECK_BUFFERS(NUMBER(number, BUFFER_OUT), VALUE(a, BUFFER_REPLACEABLE),
                            CONTEXT(ctx, BUFFER_IN))) {
        return BIGMOD_ERR_INPUT;
    }
    return context_is_sealed(ctx) && value_is_sealed(a, ctx)
               ? BIGMOD_OK
               : refuse(number, BIGMOD_BYTES, BIGMOD_ERR_KEY);
}

SABER_NOINLINE static int leave(uint8_t *number, const sealed_value *a, const sealed_context *ctx,
                                saber_mark *mark) {
    bigmod_number x;
    ring_work work;
    const int status = check_exit(number, a, ctx);

    if (status == BIGMOD_OK) {
        ring_leave(&x, &a->value, &ctx->ring, &work);
        bigmod_write(number, x.words, BIGMOD_WORDS);
    }
    *mark = RING_MARK(&work);
    return status;
}

int BIGMOD_NAME(from_montgomery)(uint8_t *number, const public_value *a,
                                 const public_context *ctx) {
    SABER_ENTER();
    saber_mark mark;
    int status = leave(number, (const sealed_value *)a, (const sealed_context *)ctx, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int check_product(sealed_value *r, const sealed_value *a,
                                        const sealed_value *b, const sealed_context *ctx) {
    if (SABER_CHECK_BUFFERS(VALUE(r, BUFFER_OUT), OPERAND(a, r), OPERAND(b, r),
                            CONTEXT(ctx, BUFFER_IN))) {
        return BIGMOD_ERR_INPUT;
    }
    return context_is_sealed(ctx) && value_is_sealed(a, ctx) && value_is_sealed(b, ctx)
               ? BIGMOD_OK
               : refuse(r, sizeof(public_value), BIGMOD_ERR_KEY);
}

SABER_NOINLINE static int multiply(sealed_value *r, const sealed_value *a, const sealed_value *b,
                                   const sealed_context *ctx, saber_mark *mark) {
    arith_work work;
    const int status = check_product(r, a, b, ctx);

    if (status == BIGMOD_OK) {
        saber_unseal(&r->head);
        if (a == b) {
            ring_square(&r->value, &a->value, &ctx->ring, &work);
        } else {
            ring_multiply(&r->value, &a->value, &b->value, &ctx->ring, &work);
        }
        seal_value(r, ctx);
    }
    *mark = RING_MARK(&work);
    return status;
}

int BIGMOD_NAME(mulmod)(public_value *r, const public_value *a, const public_value *b,
                        const public_context *ctx) {
    SABER_ENTER();
    saber_mark mark;
    int status = multiply((sealed_value *)r, (const sealed_value *)a, (const sealed_value *)b,
                          (const sealed_context *)ctx, &mark);
    return saber_wipe_stack(status, mark);
}

int BIGMOD_NAME(sqrmod)(public_value *r, const public_value *a, const public_context *ctx) {
    return BIGMOD_NAME(mulmod)(r, a, a, ctx);
}

/* ---- Powers ---- */

SABER_NOINLINE static int check_power(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                                      size_t size, const sealed_context *ctx) {
    if (SABER_CHECK_BUFFERS(NUMBER(out, BUFFER_OUT), NUMBER(base, BUFFER_REPLACEABLE),
                            {exponent, size, BUFFER_REPLACEABLE}, CONTEXT(ctx, BUFFER_IN))) {
        return BIGMOD_ERR_INPUT;
    }
    if (!context_is_sealed(ctx)) {
        return refuse(out, BIGMOD_BYTES, BIGMOD_ERR_KEY);
    }
    return size <= BIGMOD_BYTES ? BIGMOD_OK : refuse(out, BIGMOD_BYTES, BIGMOD_ERR_INPUT);
}

static int read_base(bigmod_number *x, uint8_t *out, const uint8_t *base, const bigmod_ring *ring) {
    bigmod_read(x->words, base, BIGMOD_WORDS);
    return declassify_base_below_modulus(bigmod_less(x->words, ring->n.words, BIGMOD_WORDS))
               ? BIGMOD_OK
               : refuse(out, BIGMOD_BYTES, BIGMOD_ERR_INPUT);
}

SABER_NOINLINE static int power_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                       const sealed_context *ctx, saber_mark *mark) {
    bigmod_number x;
    arith_value power;
    ring_work work;
    int status = check_power(out, base, NULL, 0, ctx);

    if (status == BIGMOD_OK) {
        status = read_base(&x, out, base, &ctx->ring);
    }
    if (status == BIGMOD_OK) {
        ring_power_public(&x, e, &power, &ctx->ring, &work);
        bigmod_write(out, x.words, BIGMOD_WORDS);
    }
    *mark = RING_MARK(&work);
    return status;
}

int BIGMOD_NAME(expmod_public)(uint8_t *out, const uint8_t *base, uint32_t e,
                               const public_context *ctx) {
    SABER_ENTER();
    saber_mark mark;
    int status = power_public(out, base, e, (const sealed_context *)ctx, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int power_secret(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                                       size_t size, const sealed_context *ctx, saber_mark *mark) {
    bigmod_number x;
    ring_work work;
    int status = check_power(out, base, exponent, size, ctx);

    *mark = RING_MARK(&x);
    if (status == BIGMOD_OK) {
        status = read_base(&x, out, base, &ctx->ring);
    }
    if (status == BIGMOD_OK) {
        *mark = ring_power_secret(&x, exponent, size, &ctx->ring, &work);
        bigmod_write(out, x.words, BIGMOD_WORDS);
    }
    return status;
}

int BIGMOD_NAME(expmod_sized)(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                              size_t size, const public_context *ctx) {
    SABER_ENTER();
    saber_mark mark;
    int status = power_secret(out, base, exponent, size, (const sealed_context *)ctx, &mark);
    return saber_wipe_stack(status, mark);
}

int BIGMOD_NAME(expmod_private)(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                                const public_context *ctx) {
    return BIGMOD_NAME(expmod_sized)(out, base, exponent, BIGMOD_BYTES, ctx);
}
