/* The head of an object that is derived from a key and lives in RAM, and its seal (call.h). The tag
 * names the object's kind, set, variant and release; the hash of the public key is its identity. */
#ifndef SABER_KEY_OBJECT_H
#define SABER_KEY_OBJECT_H

#include "call.h"
#include "saber_declassify.h"
#include "saber_indcpa.h"

typedef enum { OBJECT_PUBLIC, OBJECT_SECRET, OBJECT_MASKED_CACHE } object_kind;

typedef struct {
    uint32_t tag;
    uint8_t pk_hash[SABER_SEED_BYTES];
} object_head;

SABER_INLINE uint32_t object_tag(object_kind kind) {
    return SABER_TAG(indcpa_format() >> 10 << 2 | (uint32_t)kind);
}

SABER_INLINE void object_seal(object_head *head, uint32_t *end, object_kind kind) {
    declassify_public_part(head->pk_hash, sizeof head->pk_hash);
    saber_seal(&head->tag, end, object_tag(kind), load32(head->pk_hash));
}

/* Out of line, so that no byte of the object stays in a register that the public call keeps, and
 * that an interrupt during its wipe would save. */
SABER_OUT_OF_LINE int object_is_whole(const object_head *head, const uint32_t *end,
                                      object_kind kind) {
    return saber_is_sealed(&head->tag, end, object_tag(kind), load32(head->pk_hash));
}

#endif
