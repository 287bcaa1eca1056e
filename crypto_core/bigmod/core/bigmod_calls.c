/* The calls of bigmod.h on a context. Each works in a deeper frame, and leaves through the wipe. */
#include "bigmod.h"
#include "bigmod_ring.h"
#include "declassify.h"

typedef BIGMOD_NAME(context) public_context;
typedef BIGMOD_NAME(value) public_value;

/* A tag at each end, so that a context that is wiped, copied part way or foreign is refused. */
#define TAG (0xb1000000U | ARITH_TAG << 16 | BIGMOD_BITS)

typedef struct BIGMOD_OBJECT {
    uint32_t head;
    bigmod_ring ring;
    uint32_t tail;
} context_layout;

SABER_STATIC_ASSERT(context_fits, sizeof(context_layout) <= sizeof(public_context));
SABER_STATIC_ASSERT(value_fits, sizeof(arith_value) <= sizeof(public_value));

/* Null unless the context is whole. */
SABER_INLINE const bigmod_ring *ring_of(const public_context *ctx) {
    const context_layout *layout = (const context_layout *)ctx;
    return layout->head == TAG && layout->tail == TAG ? &layout->ring : NULL;
}

static int refuse(void *out, size_t size) {
    saber_wipe(out, size);
    return BIGMOD_ERR_KEY;
}

SABER_NOINLINE static int init(public_context *ctx, const uint8_t *modulus, saber_mark *mark) {
    context_layout *layout = (context_layout *)ctx;
    bigmod_number x, y;
    ring_work work;

    x.words[0] = modulus[BIGMOD_BYTES - 1];
    *mark = RING_MARK(&x);
    if (!declassify_nonzero(x.words[0] & 1U)) {
        return refuse(ctx, sizeof *ctx);
    }
    *(volatile uint32_t *)&layout->head = 0;
    bigmod_read(layout->ring.n.words, modulus, BIGMOD_WORDS);
    ring_init(&layout->ring, &x, &y, &work);
    layout->head = layout->tail = TAG;
    return BIGMOD_OK;
}

int BIGMOD_NAME(init)(public_context *ctx, const uint8_t *modulus) {
    saber_mark mark;
    int status = init(ctx, modulus, &mark);
    return saber_wipe_stack(status, mark);
}

void BIGMOD_NAME(wipe_context)(public_context *ctx) {
    saber_wipe(ctx, sizeof *ctx);
}

void BIGMOD_NAME(wipe_value)(public_value *a) {
    saber_wipe(a, sizeof *a);
}

SABER_NOINLINE static saber_mark enter(arith_value *r, const uint8_t *number,
                                       const bigmod_ring *ring) {
    bigmod_number x;
    ring_work work;
    bigmod_read(x.words, number, BIGMOD_WORDS);
    ring_enter(r, &x, ring, &work);
    return RING_MARK(&work);
}

int BIGMOD_NAME(to_montgomery)(public_value *r, const uint8_t *number, const public_context *ctx) {
    const bigmod_ring *ring = ring_of(ctx);
    return ring ? saber_wipe_stack(BIGMOD_OK, enter((arith_value *)r, number, ring))
                : refuse(r, sizeof *r);
}

SABER_NOINLINE static saber_mark leave(uint8_t *number, const arith_value *a,
                                       const bigmod_ring *ring) {
    bigmod_number x;
    ring_work work;
    ring_leave(&x, a, ring, &work);
    bigmod_write(number, x.words, BIGMOD_WORDS);
    return RING_MARK(&work);
}

int BIGMOD_NAME(from_montgomery)(uint8_t *number, const public_value *a,
                                 const public_context *ctx) {
    const bigmod_ring *ring = ring_of(ctx);
    return ring ? saber_wipe_stack(BIGMOD_OK, leave(number, (const arith_value *)a, ring))
                : refuse(number, BIGMOD_BYTES);
}

/* Squares `a` where `b` is null. */
SABER_NOINLINE static saber_mark multiply(public_value *r, const public_value *a,
                                          const public_value *b, const bigmod_ring *ring) {
    arith_work work;
    if (b) {
        ring_multiply((arith_value *)r, (const arith_value *)a, (const arith_value *)b, ring,
                      &work);
    } else {
        ring_square((arith_value *)r, (const arith_value *)a, ring, &work);
    }
    return RING_MARK(&work);
}

int BIGMOD_NAME(mulmod)(public_value *r, const public_value *a, const public_value *b,
                        const public_context *ctx) {
    const bigmod_ring *ring = ring_of(ctx);
    return ring ? saber_wipe_stack(BIGMOD_OK, multiply(r, a, b, ring)) : refuse(r, sizeof *r);
}

int BIGMOD_NAME(sqrmod)(public_value *r, const public_value *a, const public_context *ctx) {
    const bigmod_ring *ring = ring_of(ctx);
    return ring ? saber_wipe_stack(BIGMOD_OK, multiply(r, a, NULL, ring)) : refuse(r, sizeof *r);
}

/* Reads the base, or else refuses it. */
SABER_INLINE int read_base(bigmod_number *x, uint8_t *out, const uint8_t *base,
                           const bigmod_ring *ring) {
    bigmod_read(x->words, base, BIGMOD_WORDS);
    if (ring && declassify_nonzero(bigmod_less(x->words, ring->n.words, BIGMOD_WORDS))) {
        return BIGMOD_OK;
    }
    saber_wipe(out, BIGMOD_BYTES);
    return ring ? BIGMOD_ERR_INPUT : BIGMOD_ERR_KEY;
}

SABER_NOINLINE static int power_public(uint8_t *out, const uint8_t *base, uint32_t e,
                                       const bigmod_ring *ring, saber_mark *mark) {
    bigmod_number x;
    arith_value power;
    ring_work work;
    const int status = read_base(&x, out, base, ring);

    if (status == BIGMOD_OK) {
        ring_power_public(&x, e, &power, ring, &work);
        bigmod_write(out, x.words, BIGMOD_WORDS);
    }
    *mark = RING_MARK(&work);
    return status;
}

int BIGMOD_NAME(expmod_public)(uint8_t *out, const uint8_t *base, uint32_t e,
                               const public_context *ctx) {
    saber_mark mark;
    int status = power_public(out, base, e, ring_of(ctx), &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int power_secret(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                                       size_t size, const bigmod_ring *ring, saber_mark *mark) {
    bigmod_number x;
    ring_work work;
    int status = read_base(&x, out, base, ring);

    *mark = RING_MARK(&x);
    if (status == BIGMOD_OK && size > BIGMOD_BYTES) {
        saber_wipe(out, BIGMOD_BYTES);
        status = BIGMOD_ERR_INPUT;
    }
    if (status == BIGMOD_OK) {
        *mark = ring_power_secret(&x, exponent, size, ring, &work);
        bigmod_write(out, x.words, BIGMOD_WORDS);
    }
    return status;
}

int BIGMOD_NAME(expmod_sized)(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                              size_t size, const public_context *ctx) {
    saber_mark mark;
    int status = power_secret(out, base, exponent, size, ring_of(ctx), &mark);
    return saber_wipe_stack(status, mark);
}

int BIGMOD_NAME(expmod_private)(uint8_t *out, const uint8_t *base, const uint8_t *exponent,
                                const public_context *ctx) {
    return BIGMOD_NAME(expmod_sized)(out, base, exponent, BIGMOD_BYTES, ctx);
}
