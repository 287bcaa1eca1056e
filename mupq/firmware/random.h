/* The randomness of the test and benchmark images. */
#ifndef HARNESS_RANDOM_H
#define HARNESS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* What every scheme draws from: it returns 0 once it has filled `out`. */
typedef int generator(void *context, uint8_t *out, size_t size);

/* The chip's generator. If that fails, the host is asked for its own, and agrees only where it
 * started an emulator that has none. The image never decides that, and makes up no byte itself. */
generator *random_source(void);

/* A generator that asks the host for every byte. */
int random_from_host(void *context, uint8_t *out, size_t size);

#endif
