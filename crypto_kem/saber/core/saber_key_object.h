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

#define object_seal SABER_NAME(object_seal)
#define object_is_whole SABER_NAME(object_is_whole)

void object_seal(object_head *head, uint32_t *end, object_kind kind);

/* Never inline, so that no byte of the object stays in a register that the public call keeps, and
 * that an interrupt during its wipe would save. */
int object_is_whole(const object_head *head, const uint32_t *end, object_kind kind);

#endif
