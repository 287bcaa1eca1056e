#include "saber_key_object.h"

SABER_INLINE uint32_t object_tag(object_kind kind) {
    return SABER_TAG(indcpa_format() >> 10 << 2 | (uint32_t)kind);
}

void object_seal(object_head *head, uint32_t *end, object_kind kind) {
    declassify_public_part(head->pk_hash, sizeof head->pk_hash);
    saber_seal(&head->tag, end, object_tag(kind), load32(head->pk_hash));
}

SABER_NOINLINE int object_is_whole(const object_head *head, const uint32_t *end, object_kind kind) {
    return saber_is_sealed(&head->tag, end, object_tag(kind), load32(head->pk_hash));
}
