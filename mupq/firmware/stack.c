/* The stack of each call. It does not depend on the data, so one iteration is enough. */
#include "benchmark.h"

static int measure(const call *next) {
    hal_spraystack();
    int status = next->run();
    report_value(next->name, "stack usage:", hal_checkstack());
    return status;
}

int main(void) {
    return benchmark("stack", 1, measure);
}
