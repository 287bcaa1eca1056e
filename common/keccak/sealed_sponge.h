/* A sponge inside an object of the caller's, which is sealed anew after each step (call.h). */
#ifndef SABER_SEALED_SPONGE_H
#define SABER_SEALED_SPONGE_H

#include "call.h"
#include "sponge.h"

typedef struct SABER_MAY_ALIAS {
    saber_sponge sponge;
    uint32_t tag, end; /* the identity covers all the sponge, so both may follow it */
} saber_sealed_sponge;

SABER_INLINE void saber_seal_sponge(saber_sealed_sponge *object, uint32_t tag) {
    const uint32_t identity = saber_fingerprint(&object->sponge, sizeof object->sponge);
    saber_seal(&object->tag, &object->end, tag, identity);
}

SABER_INLINE int saber_sponge_is_sealed(const saber_sealed_sponge *object, uint32_t tag) {
    const uint32_t identity = saber_fingerprint(&object->sponge, sizeof object->sponge);
    return saber_is_sealed(&object->tag, &object->end, tag, identity);
}

#endif
