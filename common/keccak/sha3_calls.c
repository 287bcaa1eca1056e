/* The calls of saber_sha3.h: the sponge, behind the checks of call.h and before the wipe. */
#include "saber_sha3.h"
#include "sealed_sponge.h"

#define STATE_BYTES 200U
#define ABSORBING SABER_TAG(0x5a3a01)
#define SQUEEZING SABER_TAG(0x5a3a02)

/* FIPS 202, section 6.1: the capacity is twice the digest. */
#define SHA3(bytes) (SPONGE_SHA3_256 - SPONGE_RATE(SPONGE_SHA3_256) + STATE_BYTES - 2 * (bytes))

#define HASH_MARK(local) saber_mark_below(local, SABER_SPONGE_STACK_BYTES + 64)

SABER_STATIC_ASSERT(hash_fits, sizeof(saber_sealed_sponge) <= sizeof(saber_hash));

typedef struct {
    saber_sponge_kind kind;
    uint8_t *out;
    size_t out_size;
    const uint8_t *in;
    size_t size;
} request;

SABER_NOINLINE static int check_buffers(const request *job) {
    return SABER_CHECK_BUFFERS({job->out, job->out_size, BUFFER_OUT},
                               {job->in, job->size, BUFFER_REPLACEABLE});
}

SABER_NOINLINE static saber_mark hash_whole(const request *job) {
    saber_sponge sponge;
    saber_sponge_start(&sponge, job->kind, job->in, job->size);
    saber_sponge_squeeze(&sponge, job->out, job->out_size);
    return HASH_MARK(&sponge);
}

static int in_one_call(saber_sponge_kind kind, uint8_t *out, size_t out_size, const uint8_t *in,
                       size_t size) {
    SABER_ENTER();
    const request job = {kind, out, out_size, in, size};
    return check_buffers(&job) ? CALL_ERR_INPUT : saber_wipe_stack(CALL_OK, hash_whole(&job));
}

static int start(saber_hash *hash, saber_sponge_kind kind) {
    saber_sealed_sponge *object = (saber_sealed_sponge *)hash;

    if (!object) {
        return CALL_ERR_INPUT;
    }
    saber_sponge_open(&object->sponge, kind);
    saber_seal_sponge(object, ABSORBING);
    return CALL_OK;
}

#define DEFINE_SHA3(bits)                                                                          \
    int saber_sha3_##bits(uint8_t out[(bits) / 8], const uint8_t *in, size_t size) {               \
        return in_one_call(SHA3((bits) / 8), out, (bits) / 8, in, size);                           \
    }                                                                                              \
    int saber_sha3_##bits##_start(saber_hash *hash) {                                              \
        return start(hash, SHA3((bits) / 8));                                                      \
    }

#define DEFINE_SHAKE(bits)                                                                         \
    int saber_shake##bits(uint8_t *out, size_t out_size, const uint8_t *in, size_t size) {         \
        return in_one_call(SPONGE_SHAKE##bits, out, out_size, in, size);                           \
    }                                                                                              \
    int saber_shake##bits##_start(saber_hash *hash) {                                              \
        return start(hash, SPONGE_SHAKE##bits);                                                    \
    }

DEFINE_SHA3(224)
DEFINE_SHA3(256)
DEFINE_SHA3(384)
DEFINE_SHA3(512)
DEFINE_SHAKE(128)
DEFINE_SHAKE(256)

void saber_hash_wipe(saber_hash *hash) {
    if (hash) {
        saber_wipe(hash, sizeof *hash);
    }
}

typedef enum { ABSORB, SQUEEZE, FINISH } step_kind;

/* Whether the object is whole, and takes this step with so many bytes. */
SABER_INLINE int takes(const saber_sealed_sponge *object, step_kind step, size_t size) {
    const saber_sponge_kind kind = object->sponge.kind;
    const int is_shake = SPONGE_SUFFIX(kind) == SPONGE_SUFFIX(SPONGE_SHAKE256);

    if (!saber_sponge_is_sealed(object, step != ABSORB && object->tag == SQUEEZING ? SQUEEZING
                                                                                   : ABSORBING)) {
        return 0;
    }
    return step == ABSORB || is_shake ||
           (step == FINISH && size == (STATE_BYTES - SPONGE_RATE(kind)) / 2);
}

/* A step that fails wipes the object, so that no later one gives a hash that lacks a piece. */
SABER_NOINLINE static int advance(saber_hash *hash, step_kind step, uint8_t *bytes, size_t size,
                                  saber_mark *mark) {
    saber_sealed_sponge *object = (saber_sealed_sponge *)hash;
    int status = SABER_CHECK_BUFFERS({hash, sizeof *hash, BUFFER_UPDATED},
                                     {bytes, size, step == ABSORB ? BUFFER_IN : BUFFER_OUT});

    *mark = HASH_MARK(&status);
    if (status == CALL_OK && !takes(object, step, size)) {
        saber_wipe(bytes, step == ABSORB ? 0 : size);
        status = CALL_ERR_INPUT;
    }
    if (status == CALL_OK && step == ABSORB) {
        saber_sponge_absorb(&object->sponge, bytes, size);
    } else if (status == CALL_OK) {
        if (object->tag == ABSORBING) {
            saber_sponge_finish(&object->sponge);
        }
        saber_sponge_squeeze(&object->sponge, bytes, size);
    }
    if (status == CALL_OK && step != FINISH) {
        saber_seal_sponge(object, step == ABSORB ? ABSORBING : SQUEEZING);
    } else {
        saber_hash_wipe(hash);
    }
    return status;
}

static int take_step(saber_hash *hash, step_kind step, uint8_t *bytes, size_t size) {
    SABER_ENTER();
    saber_mark mark;
    int status = advance(hash, step, bytes, size, &mark);
    return saber_wipe_stack(status, mark);
}

int saber_hash_absorb(saber_hash *hash, const uint8_t *in, size_t size) {
    return take_step(hash, ABSORB, (uint8_t *)in, size);
}

int saber_hash_squeeze(saber_hash *hash, uint8_t *out, size_t size) {
    return take_step(hash, SQUEEZE, out, size);
}

int saber_hash_finish(saber_hash *hash, uint8_t *out, size_t size) {
    return take_step(hash, FINISH, out, size);
}
