#include "exchange.h"

/* Puts a coefficient out of range: eight of them fill 13 bytes. */
void spoil_secret_key(unsigned round) {
    exchange.sk[26 * round] ^= 0x40;
}
