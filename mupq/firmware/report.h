/* The device's end of the UART protocol, which docs/measure/runner.md describes. */
#ifndef HARNESS_REPORT_H
#define HARNESS_REPORT_H

#include <stddef.h>
#include <stdint.h>

#include "hal.h"

#define REPORT_START_LINE "=========================="

/* Sets the chip up, and sends the start line, the image's name and the clock. */
void report_start(enum clock_mode clock, const char *image);

/* Sends the checksum and the end mark. */
void report_end(void);

/* Sends "ERROR what detail", ends the run, and does not return. */
__attribute__((noreturn)) void report_error(const char *what, const char *detail);

void report_line(const char *text);

/* Sends the verdict, and the mark that ends an iteration. */
void report_round(const char *verdict);

/* Sends "first second" as one line. */
void report_words(const char *first, const char *second);

/* Sends "name key" on one line and the value on the next. */
void report_value(const char *name, const char *key, uint64_t value);

/* Sends "name size" on one line, and then the raw bytes. */
void report_block(const char *name, const uint8_t *bytes, size_t size);

/* Sends the Adler-32 of all that went in either direction since the start line. */
void report_checksum(void);

/* Sends the line `request` and waits for the host's answer of one byte. */
uint8_t report_ask(const char *request);

/* Sends "request size" and waits for that many bytes. */
void report_ask_bytes(const char *request, uint8_t *out, size_t size);

#endif
