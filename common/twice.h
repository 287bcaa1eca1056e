/* The body of a _twice call where arch/thumb/twice.inc does not serve. What one skipped
 * instruction does to it is then up to the compiler. */
#ifndef SABER_TWICE_H
#define SABER_TWICE_H

#include "call.h"

#define SABER_RETURN_TWICE(verification)                                                           \
    do {                                                                                           \
        const int first = verification;                                                            \
        saber_keep_order(); /* so that the second run is not taken for the first */                \
        return first != CALL_OK ? first : (verification);                                          \
    } while (0)

#endif
