/* The wire between the gateway and the device, which holds a long-term Saber key.
 *
 *   gateway: HELLO, until the device answers READY
 *   gateway: REQUEST, ciphertext
 *   device:  ACCEPTED and the proof, or REFUSED
 *
 * The first half of the shared secret is the proof that the device holds its key; the second half
 * never leaves either side, and is the session key. This shows the calls, and is no protocol to
 * deploy: nothing authenticates the gateway, and a stolen device key opens past sessions. */
#ifndef EXCHANGE_H
#define EXCHANGE_H

#include <saber.h>

enum { HELLO = 'H', READY = 'R', REQUEST = 'C', ACCEPTED = 'A', REFUSED = 'X' };

#define PROOF_BYTES (SABER_BYTES / 2)

/* In the file that `gateway provision` writes. */
extern const uint8_t device_secret_key[SABER_SECRETKEYBYTES];

#endif
