/* pqm4's test vectors: keys and a signed message, for 0 bytes and for each power of two. */
#include "report.h"
#include "signing.h"
#include "vectors.h"

int main(void) {
    static uint8_t message[1024];
    hal_setup(CLOCK_FAST);
    hal_send_str(REPORT_START_LINE);
    coin_source = fixed_bytes;
    signing.message = message;
    for (size_t size = 0; size <= sizeof message; size = size ? 2 * size : 1) {
        (void)fixed_bytes(NULL, message, size);
        signing.message_size = size;
        calls_make(plain_calls, call_run);
        send_hex_line(signing.pk, PK_BYTES);
        send_hex_line(signing.sk, SK_BYTES);
        send_hex(signing.signature, SIGNATURE_BYTES);
        send_hex_line(message, size);
    }
    hal_send_str("#");
    return 0;
}
