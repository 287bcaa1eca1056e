#include "benchmark.h"

#include <string.h>

/* The coins of one iteration: five seeds, for a key pair and two encapsulations. */
static uint8_t pool[5 * 32];
static size_t pool_left;

static int draw_from_pool(void *context, uint8_t *out, size_t size) {
    (void)context;
    if (size > pool_left) {
        return -1;
    }
    pool_left -= size;
    memcpy(out, pool + pool_left, size);
    return 0;
}

/* The STM32's generator is timed with the call, as in pqm4. A source that takes thousands of cycles
 * a byte would drown the figure, so its coins are drawn beforehand. */
static bool is_slow(generator *source) {
#ifdef HARNESS_SLOW_RNG
    (void)source;
    return true;
#else
    return source == random_from_host;
#endif
}

int benchmark(const char *image, unsigned iterations, int (*measure)(const call *next)) {
    report_start(settings.clock, image);
    generator *source = random_source();
    coin_source = is_slow(source) ? draw_from_pool : source;
    mask_source = source;
    for (unsigned i = 0; i < iterations; i++) {
        if (i > 0) {
            report_checksum(); /* so that the host may keep what it has, should the run break */
        }
        pool_left = is_slow(source) && source(NULL, pool, sizeof pool) == 0 ? sizeof pool : 0;
        plain_calls_prepare(i);
        calls_make(plain_calls, measure);
        calls_make(further_calls, measure);
        report_round("OK KEYS");
    }
    report_end();
    return 0;
}
