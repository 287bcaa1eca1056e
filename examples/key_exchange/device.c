/* The device: decapsulates what the gateway sends. That needs no random generator. */
#include "exchange.h"
#include "hal.h"

static void send_byte(uint8_t byte) {
    hal_send(&byte, 1);
}

static int receive(uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        int byte = hal_receive_byte();
        if (byte < 0) {
            return -1;
        }
        out[i] = (uint8_t)byte;
    }
    return 0;
}

int main(void) {
    static uint8_t ct[SABER_CIPHERTEXTBYTES], secret[SABER_BYTES];

    hal_setup(CLOCK_FAST);
    for (;;) {
        int command = hal_receive_byte();
        if (command == HELLO) {
            send_byte(READY);
        } else if (command == REQUEST) {
            if (receive(ct, sizeof ct) || saber_decaps(secret, ct, device_secret_key) != SABER_OK) {
                send_byte(REFUSED);
                continue;
            }
            send_byte(ACCEPTED);
            hal_send(secret, PROOF_BYTES);
            /* secret + PROOF_BYTES is the session key. */
        }
    }
}
