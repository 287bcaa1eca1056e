/* The frame of the speed, stack and hashing images. */
#ifndef HARNESS_BENCHMARK_H
#define HARNESS_BENCHMARK_H

#include "calls.h"
#include "report.h"

#ifndef MUPQ_ITERATIONS
#define MUPQ_ITERATIONS 1
#endif

#ifndef HARNESS_CLOCK
#define HARNESS_CLOCK CLOCK_BENCHMARK
#endif

/* Passes every call through `measure`, `iterations` times. Returns what main should. */
int benchmark(const char *image, unsigned iterations, int (*measure)(const call *next));

#endif
