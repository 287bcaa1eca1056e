#include "report.h"

#include <string.h>

#include "settings.h"

#define ADLER_MODULUS 65521

static uint32_t adler_low = 1;
static uint32_t adler_high;

static uint32_t adler_add(uint32_t sum, uint32_t term) {
    uint32_t over = sum + term - ADLER_MODULUS;
    return over + (ADLER_MODULUS & (0 - (over >> 31)));
}

static void add_to_checksum(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        adler_low = adler_add(adler_low, bytes[i]);
        adler_high = adler_add(adler_high, adler_low);
    }
}

static void send(const void *bytes, size_t size) {
    add_to_checksum(bytes, size);
    hal_send(bytes, size);
}

static void send_text(const char *text) {
    send(text, strlen(text));
}

static void send_number_line(uint64_t value) {
    char digits[21];
    size_t first = sizeof digits - 1;
    digits[first] = '\n';
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    send(digits + first, sizeof digits - first);
}

static void send_sized_line(const char *name, size_t size) {
    send_text(name);
    send_text(" ");
    send_number_line(size);
}

/* The host sends only when asked, so this loop is polling before the first byte arrives. An answer
 * starts with '!'; what lies in the receiver before that is a glitch from power-up. */
static void receive(uint8_t *out, size_t size) {
    while (hal_receive_byte() != '!') {
    }
    for (size_t i = 0; i < size; i++) {
        int byte = hal_receive_byte();
        if (byte < 0) {
            report_error("UART", "overrun: a byte from the host was lost");
        }
        out[i] = (uint8_t)byte;
    }
    add_to_checksum(out, size);
}

void report_line(const char *text) {
    send_text(text);
    send_text("\n");
}

void report_round(const char *verdict) {
    report_line(verdict);
    report_line("+");
}

void report_words(const char *first, const char *second) {
    send_text(first);
    send_text(" ");
    report_line(second);
}

void report_value(const char *name, const char *key, uint64_t value) {
    report_words(name, key);
    send_number_line(value);
}

void report_block(const char *name, const uint8_t *bytes, size_t size) {
    send_sized_line(name, size);
    send(bytes, size);
}

void report_checksum(void) {
    report_line("checksum:");
    send_number_line(adler_high << 16 | adler_low);
}

uint8_t report_ask(const char *request) {
    uint8_t answer;
    report_line(request);
    receive(&answer, 1);
    return answer;
}

void report_ask_bytes(const char *request, uint8_t *out, size_t size) {
    send_sized_line(request, size);
    receive(out, size);
}

void report_start(enum clock_mode clock, const char *image) {
    hal_setup(clock);
    if (settings.stack_limit != 0) {
        hal_guard_stack(settings.stack_limit);
    }
    hal_send_str(REPORT_START_LINE);
    report_line("image:");
    send_text(settings.stem);
    report_line(image);
    report_value("clock", "hz:", hal_clock_hz());
    report_line("emulated:");
    report_line(hal_is_emulated() ? "1" : "0");
}

void report_end(void) {
    report_checksum();
    report_line("#");
}

void report_error(const char *what, const char *detail) {
    send_text("ERROR ");
    report_words(what, detail);
    report_end();
    hal_halt();
}
