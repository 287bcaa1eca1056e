/* The calls of saber_sha3.h: the sponge, behind a check of the object and before the wipe. */
#include "saber_sha3.h"
#include "sponge.h"
#include "wipe.h"

#define ABSORBING 0x5ab3a501U
#define SQUEEZING 0x5ab3a502U
#define STATE_BYTES 200U

/* FIPS 202, section 6.1: the capacity is twice the digest. */
#define SHA3(bytes) (SPONGE_SHA3_256 - SPONGE_RATE(SPONGE_SHA3_256) + STATE_BYTES - 2 * (bytes))

#define HASH_MARK(local) saber_mark_below(local, SABER_SPONGE_STACK_BYTES + 64)

typedef struct SABER_HASH_OBJECT {
    saber_sponge sponge;
    uint32_t phase;
    uint32_t digest_bytes; /* 0 for SHAKE */
} hash_layout;

SABER_STATIC_ASSERT(hash_fits, sizeof(hash_layout) <= sizeof(saber_hash));

typedef struct {
    saber_sponge_kind kind;
    uint8_t *out;
    size_t out_size;
    const uint8_t *in;
    size_t size;
} request;

SABER_NOINLINE static saber_mark hash_whole(const request *job) {
    saber_sponge sponge;
    saber_sponge_start(&sponge, job->kind, job->in, job->size);
    saber_sponge_squeeze(&sponge, job->out, job->out_size);
    return HASH_MARK(&sponge);
}

static void in_one_call(saber_sponge_kind kind, uint8_t *out, size_t out_size, const uint8_t *in,
                        size_t size) {
    const request job = {kind, out, out_size, in, size};
    (void)saber_wipe_stack(0, hash_whole(&job));
}

static void start(saber_hash *hash, saber_sponge_kind kind, uint32_t digest_bytes) {
    hash_layout *layout = (hash_layout *)hash;
    saber_sponge_open(&layout->sponge, kind);
    layout->phase = ABSORBING;
    layout->digest_bytes = digest_bytes;
}

#define DEFINE_SHA3(bits)                                                                          \
    void saber_sha3_##bits(uint8_t out[(bits) / 8], const uint8_t *in, size_t size) {              \
        in_one_call(SHA3((bits) / 8), out, (bits) / 8, in, size);                                  \
    }                                                                                              \
    void saber_sha3_##bits##_start(saber_hash *hash) {                                             \
        start(hash, SHA3((bits) / 8), (bits) / 8);                                                 \
    }

#define DEFINE_SHAKE(bits)                                                                         \
    void saber_shake##bits(uint8_t *out, size_t out_size, const uint8_t *in, size_t size) {        \
        in_one_call(SPONGE_SHAKE##bits, out, out_size, in, size);                                  \
    }                                                                                              \
    void saber_shake##bits##_start(saber_hash *hash) {                                             \
        start(hash, SPONGE_SHAKE##bits, 0);                                                        \
    }

DEFINE_SHA3(224)
DEFINE_SHA3(256)
DEFINE_SHA3(384)
DEFINE_SHA3(512)
DEFINE_SHAKE(128)
DEFINE_SHAKE(256)

void saber_hash_wipe(saber_hash *hash) {
    saber_wipe(hash, sizeof *hash);
}

static int refuse(saber_hash *hash, uint8_t *out, size_t size) {
    saber_hash_wipe(hash);
    saber_wipe(out, size);
    return SABER_HASH_ERR_STATE;
}

SABER_NOINLINE static saber_mark absorb(hash_layout *layout, const uint8_t *in, size_t size) {
    const size_t local = size;
    saber_sponge_absorb(&layout->sponge, in, size);
    return HASH_MARK(&local);
}

int saber_hash_absorb(saber_hash *hash, const uint8_t *in, size_t size) {
    hash_layout *layout = (hash_layout *)hash;
    if (layout->phase != ABSORBING) {
        return refuse(hash, NULL, 0);
    }
    return saber_wipe_stack(0, absorb(layout, in, size));
}

SABER_NOINLINE static saber_mark squeeze(hash_layout *layout, uint8_t *out, size_t size, int last) {
    const size_t local = size;
    if (layout->phase == ABSORBING) {
        saber_sponge_finish(&layout->sponge);
        layout->phase = SQUEEZING;
    }
    saber_sponge_squeeze(&layout->sponge, out, size);
    if (last) {
        saber_wipe(layout, sizeof *layout);
    }
    return HASH_MARK(&local);
}

static int give(saber_hash *hash, uint8_t *out, size_t size, int last) {
    hash_layout *layout = (hash_layout *)hash;
    const int started = layout->phase == ABSORBING || layout->phase == SQUEEZING;
    if (!started || (layout->digest_bytes != 0 && (!last || size != layout->digest_bytes))) {
        return refuse(hash, out, size);
    }
    return saber_wipe_stack(0, squeeze(layout, out, size, last));
}

int saber_hash_squeeze(saber_hash *hash, uint8_t *out, size_t size) {
    return give(hash, out, size, 0);
}

int saber_hash_finish(saber_hash *hash, uint8_t *out, size_t size) {
    return give(hash, out, size, 1);
}
