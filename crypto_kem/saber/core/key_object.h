/* The two ends of an object that is derived from a key and lives in RAM.
 *
 * The tag names the object's kind, set, variant and release. The last word ties the tag to the key.
 * So an object is refused if it is blank or foreign, if its making was interrupted, or if it was
 * copied only part way, from either end, over fill or over the object of another key. */
#ifndef SABER_KEY_OBJECT_H
#define SABER_KEY_OBJECT_H

#include "declassify.h"
#include "indcpa.h"

typedef enum { OBJECT_PUBLIC, OBJECT_SECRET, OBJECT_MASKED_CACHE } object_kind;

typedef struct {
    uint32_t tag;
    uint8_t pk_hash[SABER_SEED_BYTES];
} object_head;

/* No store moves across this, as an interrupt handler or a reset would see it. */
SABER_INLINE void keep_order(void) {
#if defined(__GNUC__) && !defined(__FRAMAC__)
    __asm__ volatile("" ::: "memory");
#endif
}

/* Odd and below 2^31, so no fill of 0x00 or 0xff. */
SABER_INLINE uint32_t object_tag(object_kind kind) {
    return indcpa_format() >> 4 << 3 | (uint32_t)kind << 1 | 1;
}

/* Before the first write to the object. */
SABER_INLINE void object_open(object_head *head) {
    head->tag = 0;
    keep_order();
}

/* After the last. */
SABER_INLINE void object_close(object_head *head, uint32_t *end, object_kind kind) {
    uint32_t tag = object_tag(kind);
    declassify_bytes(head->pk_hash, sizeof head->pk_hash); /* though it may come from sk */
    *end = tag ^ load32(head->pk_hash);
    keep_order();
    head->tag = tag;
}

/* `end` is read only under the right tag, since an object of another set may be shorter. Out of
 * line, so that no byte of the object stays in a register that the public call keeps, and that an
 * interrupt during its wipe would save. */
SABER_OUT_OF_LINE int object_is_whole(const object_head *head, const uint32_t *end,
                                      object_kind kind) {
    return head->tag == object_tag(kind) && *end == (head->tag ^ load32(head->pk_hash));
}

#endif
