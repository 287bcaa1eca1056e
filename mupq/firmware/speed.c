/* The cycles of each call. */
#include "benchmark.h"

static int measure(const call *next) {
    uint64_t start = hal_get_time();
    int status = next->run();
    report_value(next->name, "cycles:", hal_get_time() - start);
    return status;
}

int main(void) {
    return benchmark("speed", settings.iterations, measure);
}
