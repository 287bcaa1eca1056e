/* What the library may branch on though it comes from a secret: whether a key is corrupt, and
 * bytes that go into a public key. */
#ifndef SABER_DECLASSIFY_H
#define SABER_DECLASSIFY_H

#include "bytes.h"

#ifdef SABER_VALGRIND
#include <valgrind/memcheck.h>
#endif

/* Makes public whether `secret` is zero, and nothing else about it. */
SABER_INLINE uint32_t declassify_nonzero(uint32_t secret) {
    uint32_t verdict = value_barrier(secret | (0U - secret)) >> 31;
#ifdef SABER_VALGRIND
    (void)VALGRIND_MAKE_MEM_DEFINED(&verdict, sizeof verdict);
#endif
    return verdict;
}

SABER_INLINE void declassify_bytes(const uint8_t *bytes, size_t size) {
#ifdef SABER_VALGRIND
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, size);
#endif
    (void)bytes;
    (void)size;
}

#endif
