#include "benchmark.h"

#include <string.h>

#include "random.h"

/* The coins of one iteration: a key pair and two encapsulations. */
static uint8_t pool[SABER_KEYPAIRCOINBYTES + 2 * SABER_ENCAPSCOINBYTES];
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
static bool is_slow(saber_rng *source) {
#ifdef HARNESS_SLOW_RNG
    (void)source;
    return true;
#else
    return source == random_from_host;
#endif
}

int benchmark(const char *image, unsigned iterations, int (*measure)(const call *next)) {
    report_start(HARNESS_CLOCK, image);
    saber_rng *source = random_source();
    exchange.rng = is_slow(source) ? draw_from_pool : source;
    exchange.masks = source;
    for (unsigned i = 0; i < iterations; i++) {
        pool_left = is_slow(source) && source(NULL, pool, sizeof pool) == 0 ? sizeof pool : 0;
        calls_make(0, call_count, measure);
        report_line("OK KEYS");
        report_line("+");
    }
    report_end();
    return 0;
}
