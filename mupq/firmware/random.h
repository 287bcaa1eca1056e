/* The randomness of the test and benchmark images. */
#ifndef HARNESS_RANDOM_H
#define HARNESS_RANDOM_H

#include "saber.h"

/* The chip's generator. If that fails, the host is asked for its own, and agrees only where it
 * started an emulator that has none. The image never decides that, and makes up no byte itself. */
saber_rng *random_source(void);

/* A saber_rng that asks the host for every byte. */
int random_from_host(void *context, uint8_t *out, size_t size);

#endif
