/* Where a ciphertext goes, row by row: into a buffer, or into a comparison with one received.
 * So there is one encryption, and decapsulation needs no ciphertext buffer. */
#ifndef SABER_SINK_H
#define SABER_SINK_H

#include "bytes.h"
#include "saber_ahead.h"

typedef struct {
    uint8_t *out;            /* null when comparing */
    const uint8_t *expected; /* null when storing */
    uint32_t difference;     /* secret; zero while all rows were as expected */
#ifdef SABER_AHEAD
    saber_ahead *ahead; /* the matrix, for encryption */
#endif
} saber_sink;

#ifdef SABER_AHEAD
#define SINK(out, expected, ahead) ((saber_sink){out, expected, 0, ahead})
#else
#define SINK(out, expected, ahead) ((saber_sink){out, expected, 0})
#endif

#ifdef SABER_OWN_CODING
#define row_difference SABER_NAME(row_difference)
uint32_t row_difference(const uint8_t *expected, const uint8_t *row, size_t size);
#else
#define row_difference saber_difference
#endif

SABER_INLINE void sink_put(saber_sink *sink, size_t offset, const uint8_t *row, size_t size) {
    if (sink->out) {
        saber_copy(sink->out + offset, row, size);
    } else {
        sink->difference |= row_difference(sink->expected + offset, row, size);
    }
}

#endif
