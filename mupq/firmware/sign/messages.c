/* For a scheme that has not chosen its benchmark's messages. */
#include <string.h>

#include "signing.h"

void benchmark_message(uint8_t message[MESSAGE_BYTES], unsigned iteration) {
    memset(message, 0, MESSAGE_BYTES);
    memcpy(message, &iteration, sizeof iteration);
}
