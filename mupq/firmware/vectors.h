/* What pqm4's testvectors images are made of. Their output equals pqm4's byte for byte, so it has
 * neither the image's name nor a checksum. */
#ifndef HARNESS_VECTORS_H
#define HARNESS_VECTORS_H

#include <stddef.h>
#include <stdint.h>

/* SUPERCOP's fixed generator. */
int fixed_bytes(void *context, uint8_t *out, size_t size);

/* Sends lower-case digits, and no line feed. */
void send_hex(const uint8_t *bytes, size_t size);

void send_hex_line(const uint8_t *bytes, size_t size);

#endif
