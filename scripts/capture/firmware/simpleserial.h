/* The target's side of ChipWhisperer's SimpleSerial 2.1, on the HAL's UART. Packets carry keys, so
 * no branch and no address depends on their data. */
#ifndef SIMPLESERIAL_H
#define SIMPLESERIAL_H

#include <stddef.h>
#include <stdint.h>

#define SIMPLESERIAL_MOST_BYTES 249

/* The protocol's own statuses. A firmware numbers its further ones from 0x10. */
enum {
    SIMPLESERIAL_OK = 0,
    SIMPLESERIAL_BAD_COMMAND = 1,
    SIMPLESERIAL_BAD_CRC = 2,
    SIMPLESERIAL_BAD_LENGTH = 4,
    SIMPLESERIAL_BAD_FRAME = 5
};

typedef struct {
    const uint8_t *data;
    uint8_t size, subcommand;
} simpleserial_packet;

typedef struct {
    uint8_t letter;
    uint8_t least_bytes, most_bytes;
    uint8_t (*run)(const simpleserial_packet *packet); /* gives the status */
} simpleserial_command;

/* Waits for one packet, runs its command, and acknowledges it. Serves 'v' and 'w' by itself. */
void simpleserial_serve(const simpleserial_command *commands, size_t count);

/* Sends a command's result, of at most SIMPLESERIAL_MOST_BYTES. */
void simpleserial_reply(const uint8_t *data, size_t size);

#endif
