/* The message into and out of the last part of a ciphertext. Only the low 10 bits of v count. */
#ifndef SABER_MESSAGE_H
#define SABER_MESSAGE_H

#include <stdint.h>

#include "saber_params.h"

#define message_encode SABER_NAME(message_encode)
#define message_decode SABER_NAME(message_decode)

/* Packs (v + h1 - message * p/2) >> (EP - ET), in place. Returns v as its SABER_POLY_T_BYTES. */
const uint8_t *message_encode(uint16_t v[SABER_N], const uint8_t message[SABER_SEED_BYTES]);

/* The top bits of v + h2 - (c << (EP - ET)). */
void message_decode(uint8_t message[SABER_SEED_BYTES], const uint16_t v[SABER_N],
                    const uint8_t c[SABER_POLY_T_BYTES]);

#endif
