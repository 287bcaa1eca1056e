/* Every scheme refuses a key that is wiped, or erased from flash. */
#include <string.h>

#include "exchange.h"

void spoil_secret_key(unsigned round) {
    memset(exchange.sk, round % 2 ? 0xFF : 0, SK_BYTES);
}
