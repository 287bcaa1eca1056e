/* Where a ciphertext goes, row by row: into a buffer, or into a comparison with one received.
 * So there is one encryption, and decapsulation needs no ciphertext buffer. */
#ifndef SABER_SINK_H
#define SABER_SINK_H

#include "bytes.h"

typedef struct {
    uint8_t *out;            /* null when comparing */
    const uint8_t *expected; /* null when storing */
    uint32_t difference;     /* secret; zero while all rows were as expected */
} saber_sink;

SABER_INLINE void sink_put(saber_sink *sink, size_t offset, const uint8_t *row, size_t size) {
    if (sink->out) {
        saber_copy(sink->out + offset, row, size);
    } else {
        sink->difference |= saber_difference(sink->expected + offset, row, size);
    }
}

#endif
