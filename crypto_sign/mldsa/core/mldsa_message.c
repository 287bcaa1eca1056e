#include "mldsa_message.h"

#include "call.h"
#include "mldsa_declassify.h"

SABER_NOINLINE void mldsa_hash_public_key(uint8_t tr[MLDSA_HASH_BYTES], const uint8_t *pk,
                                          saber_sponge *sponge) {
    saber_sponge_start(sponge, SPONGE_SHAKE256, pk, MLDSA_PK_BYTES);
    saber_sponge_squeeze(sponge, tr, MLDSA_HASH_BYTES);
}

SABER_NOINLINE void mldsa_read_rho(uint8_t rho[MLDSA_RHO_BYTES], const uint8_t *pk,
                                   saber_sponge *sponge) {
    saber_copy(rho, pk, MLDSA_RHO_BYTES);
    if (sponge != NULL) {
        saber_sponge_open(sponge, SPONGE_SHAKE256);
        saber_sponge_absorb(sponge, rho, MLDSA_RHO_BYTES);
    }
}

SABER_NOINLINE int mldsa_read_t1(uint8_t t1[MLDSA_T1_BYTES], const uint8_t *pk, size_t row,
                                 const uint8_t rho[MLDSA_RHO_BYTES], saber_sponge *sponge) {
    saber_copy(t1, pk + MLDSA_PK_T1 + row * MLDSA_T1_BYTES, MLDSA_T1_BYTES);
    if (sponge != NULL) {
        saber_sponge_absorb(sponge, t1, MLDSA_T1_BYTES);
        if (row == MLDSA_K - 1) {
            saber_sponge_finish(sponge);
        }
    }
    return saber_public_key_is_blank(t1, MLDSA_T1_BYTES, rho);
}

SABER_NOINLINE int mldsa_accept_message(uint8_t mu[MLDSA_HASH_BYTES],
                                        const mldsa_message *message) {
    static const uint8_t digest_bytes[FORM_MU] = {0,  32, 48, 64, 28, 28, 32,
                                                  28, 32, 48, 64, 32, 64};
    const int form = message->form;

    if (form == FORM_MU) {
        saber_copy(mu, message->bytes, MLDSA_HASH_BYTES);
        const uint32_t blank = saber_blank_stretches(mu, MLDSA_HASH_BYTES, FILL_ERASED);
        return (int)declassify_mu_written(blank ^ MLDSA_HASH_BYTES / SABER_STRETCH_BYTES);
    }
    return message->ctxlen <= MLDSA_MAX_CONTEXTBYTES &&
           (form == FORM_PURE || (form != FORM_UNKNOWN && message->size == digest_bytes[form]));
}

SABER_NOINLINE void mldsa_open_message(saber_sponge *sponge, const mldsa_message *message,
                                       const uint8_t tr[MLDSA_HASH_BYTES]) {
    /* The DER of a hash's object identifier, but for its last byte. */
    static const uint8_t arc[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
    const uint8_t hash = (uint8_t)message->form;
    const uint8_t domain[2] = {hash != FORM_PURE, (uint8_t)message->ctxlen};

    saber_sponge_open(sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(sponge, tr, MLDSA_HASH_BYTES);
    saber_sponge_absorb(sponge, domain, sizeof domain);
    saber_sponge_absorb(sponge, message->ctx, message->ctxlen);
    if (hash != FORM_PURE) {
        saber_sponge_absorb(sponge, arc, sizeof arc);
        saber_sponge_absorb(sponge, &hash, 1);
    }
}
