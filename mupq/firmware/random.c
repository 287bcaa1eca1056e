#include "random.h"

#include "hal.h"
#include "report.h"

int random_from_host(void *context, uint8_t *out, size_t size) {
    (void)context;
    report_ask_bytes("?random", out, size);
    return 0;
}

generator *random_source(void) {
    uint8_t probe[4];
    if (hal_rng(NULL, probe, sizeof probe) == 0) {
        return hal_rng;
    }
    if (report_ask("?generator") != 'H') {
        report_error("generator", "fails");
    }
    return random_from_host;
}
