/* The cycles of each call, and those in the sponge, from a library built with PROFILE_HASHING. */
#include "benchmark.h"

unsigned long long hash_cycles;

static int measure(const call *next) {
    hash_cycles = 0;
    uint64_t start = hal_get_time();
    int status = next->run();
    report_value(next->name, "cycles:", hal_get_time() - start);
    report_value(next->name, "hash cycles:", hash_cycles);
    return status;
}

int main(void) {
    return benchmark("hashing", settings.iterations, measure);
}
