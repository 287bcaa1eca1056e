/* Eight messages whose attempts have the expected mean. Later iterations sign others. */
#include <string.h>

#include "message_fills.h"
#include "signing.h"

void benchmark_message(uint8_t message[MESSAGE_BYTES], unsigned iteration) {
    static const uint8_t fills[] = {MESSAGE_FILLS};
    memset(message, fills[iteration % sizeof fills], MESSAGE_BYTES);
    if (iteration >= sizeof fills) {
        memcpy(message, &iteration, sizeof iteration);
    }
}
