/* The cycles of the routines that time_kernels.c names. */
#include "kernels.h"

#include "settings.h"

uint64_t timer_cycles;

int main(void) {
    report_start(settings.clock, "kernels");
    uint64_t before = hal_get_time();
    timer_cycles = hal_get_time() - before;
    time_kernels();
    report_line("+");
    report_end();
    return 0;
}
