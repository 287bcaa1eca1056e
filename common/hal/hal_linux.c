/* hal.h for a process of AArch64 Linux. It makes its own system calls, so that the cycle model can
 * run it too. An emulator names itself in the one argument: `qemu` or `model`. */
#include <string.h>

#include "hal.h"

enum { READ = 63, WRITE = 64, EXIT_GROUP = 94, CLOCK_GETTIME = 113, GETRANDOM = 278 };
enum { INPUT, OUTPUT, MONOTONIC_RAW = 4, NANOSECONDS = 1000000000 };

static char emulator;

static long system_call(long number, uintptr_t first, uintptr_t second, uintptr_t third) {
    register uintptr_t x0 __asm__("x0") = first, x1 __asm__("x1") = second;
    register uintptr_t x2 __asm__("x2") = third, x8 __asm__("x8") = (uintptr_t)number;
    __asm__ volatile("svc #0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x8) : "memory");
    return (long)x0;
}

static _Noreturn void leave(int status) {
    for (;;) {
        system_call(EXIT_GROUP, (uintptr_t)status, 0, 0);
    }
}

int main(void);
_Noreturn void hal_run(long count, char **arguments);

void hal_run(long count, char **arguments) {
    emulator = count > 1 ? arguments[1][0] : '\0';
    leave(main());
}

void hal_setup(enum clock_mode clock) {
    (void)clock;
}

/* On a real processor, hal_get_time counts nanoseconds. */
uint32_t hal_clock_hz(void) {
    return emulator ? 0 : NANOSECONDS;
}

int hal_is_emulated(void) {
    return emulator == 'q';
}

void hal_send(const uint8_t *data, size_t size) {
    while (size > 0) {
        long sent = system_call(WRITE, OUTPUT, (uintptr_t)data, size);
        if (sent <= 0) {
            leave(1);
        }
        data += sent;
        size -= (size_t)sent;
    }
}

void hal_send_str(const char *text) {
    hal_send((const uint8_t *)text, strlen(text));
    hal_send((const uint8_t *)"\n", 1);
}

int hal_receive_byte(void) {
    static uint8_t buffer[4096];
    static long next, end;
    if (next == end) {
        next = 0;
        end = system_call(READ, INPUT, (uintptr_t)buffer, sizeof buffer);
        if (end <= 0) {
            leave(1);
        }
    }
    return buffer[next++];
}

int hal_rng(void *context, uint8_t *out, size_t size) {
    (void)context;
    if (system_call(GETRANDOM, (uintptr_t)out, size, 0) == (long)size) {
        return 0;
    }
    memset(out, 0, size);
    return -1;
}

uint64_t hal_get_time(void) {
    uint64_t time[2] = {0, 0};
    system_call(CLOCK_GETTIME, MONOTONIC_RAW, (uintptr_t)time, 0);
    return time[0] * NANOSECONDS + time[1];
}

/* A process has no MPU. */
void hal_guard_stack(size_t bytes) {
    (void)bytes;
}

void hal_halt(void) {
    leave(0);
}

/* With hal_aarch64_string.S, all that the images need of a C library. */
size_t strlen(const char *text) {
    size_t size = 0;
    while (text[size] != '\0') {
        size++;
    }
    return size;
}

int memcmp(const void *first, const void *second, size_t size) {
    const uint8_t *a = first, *b = second;
    for (size_t i = 0; i < size; i++) {
        if (a[i] != b[i]) {
            return a[i] - b[i];
        }
    }
    return 0;
}
