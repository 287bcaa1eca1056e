/* pqm4's test vectors: two exchanges. */
#include "exchange.h"
#include "report.h"
#include "vectors.h"

#define EXCHANGES 2

int main(void) {
    hal_setup(CLOCK_FAST);
    hal_send_str(REPORT_START_LINE);
    coin_source = fixed_bytes;
    for (unsigned i = 0; i < EXCHANGES; i++) {
        call_plain(CALL_KEYPAIR);
        call_plain(CALL_ENCAPS);
        call_plain(CALL_DECAPS);
        send_hex_line(exchange.pk, PK_BYTES);
        send_hex_line(exchange.sk, SK_BYTES);
        send_hex_line(exchange.ct, CT_BYTES);
        send_hex_line(exchange.sent, SS_BYTES);
        send_hex_line(exchange.received, SS_BYTES);
    }
    hal_send_str("#");
    return 0;
}
