/* The frame of the speed, stack and hashing images. */
#ifndef HARNESS_BENCHMARK_H
#define HARNESS_BENCHMARK_H

#include "calls.h"
#include "report.h"
#include "settings.h"

/* Passes every call through `measure`, `iterations` times. Returns what main should. */
int benchmark(const char *image, unsigned iterations, int (*measure)(const call *next));

#endif
