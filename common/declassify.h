/* The one verdict on a secret that the library may branch on: whether a key is corrupt. */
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

#endif
