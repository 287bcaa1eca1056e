#include "calls.h"

#include "report.h"

generator *coin_source;
generator *mask_source;

void call_require(const call *made, int status) {
    if (status == STATUS_RNG) {
        report_error(made->name, "finds that the random generator fails");
    }
    if (status != STATUS_OK) {
        report_error(made->name, "refuses a good input");
    }
}

int call_run(const call *next) {
    return next->run();
}

void calls_make(call_list list, int (*wrapper)(const call *next)) {
    for (size_t i = 0; i < list.count; i++) {
        const call *next = &list.calls[i];
        call_require(next, wrapper(next));
        if (next->is_right && !next->is_right()) {
            report_error(next->name, "gives a wrong result");
        }
    }
}

void call_plain(size_t index) {
    call_require(&plain_calls.calls[index], plain_calls.calls[index].run());
}

void flip_a_bit(uint8_t *bytes, size_t size) {
    uint8_t choice[3];
    if (coin_source(NULL, choice, sizeof choice) != 0) {
        report_error("generator", "fails");
    }
    bytes[(size_t)(choice[0] << 8 | choice[1]) % size] ^= (uint8_t)(1 << (choice[2] & 7));
}
