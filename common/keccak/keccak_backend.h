/* What sponge.c needs of a Keccak-f[1600] backend.
 *
 * A state is 200 bytes, aligned to 8, in a representation that only the backend knows. Lane
 * x + 5y travels as 8 little-endian bytes, to or from a buffer at any address. Time and addresses
 * do not depend on the state or the data. */
#ifndef SABER_KECCAK_BACKEND_H
#define SABER_KECCAK_BACKEND_H

#include <stddef.h>
#include <stdint.h>

/* Sets every lane to zero. */
void saber_keccak_clear(void *state);

void saber_keccak_permute(void *state);

/* For streams.c, which also takes the lanes to be plain 64-bit words. Only aarch64 has both,
 * and helium has the first. */
void saber_keccak_permute_two(void *first, void *second);
void saber_keccak_permute_three(void *first, void *second, void *third);

/* Both take lanes first to first + count - 1. count is at least 1, and they lie within a rate:
 * first + count is at most 21. */
void saber_keccak_xor_lanes(void *state, const uint8_t *in, size_t first, size_t count);
void saber_keccak_extract_lanes(const void *state, uint8_t *out, size_t first, size_t count);

#endif
