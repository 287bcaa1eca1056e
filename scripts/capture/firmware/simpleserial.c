/* A frame is a packet, stuffed by COBS, and a zero. The stuffing puts one byte in front, and
 * replaces that and every zero by the distance to the next. */
#include "simpleserial.h"

#include "hal.h"

enum { VERSION_2_1 = 3, CRC_POLYNOMIAL = 0x4D };
/* The places in a frame from the host. One from the target has no subcommand. */
enum { COMMAND = 1, SUBCOMMAND, LENGTH, DATA, FRAME_BYTES = DATA + SIMPLESERIAL_MOST_BYTES + 1 };

/* All ones if the value, which is below 2^31, is zero. */
static uint32_t if_zero(uint32_t value) {
    uint32_t mask = 0U - ((value - 1) >> 31);
    __asm__("" : "+r"(mask)); /* or the compiler may branch on it */
    return mask;
}

static uint8_t crc(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            sum = (sum << 1 ^ (CRC_POLYNOMIAL & ~if_zero(sum & 0x80))) & 0xFF;
        }
    }
    return (uint8_t)sum;
}

static void send(uint8_t letter, const uint8_t *data, size_t size) {
    uint8_t frame[FRAME_BYTES] = {0, letter, (uint8_t)size};
    size_t end = size + 4;

    for (size_t i = 0; i < size; i++) {
        frame[3 + i] = data[i];
    }
    frame[end - 1] = crc(frame + 1, end - 2);
    uint32_t distance = 0;
    for (size_t i = end; i-- > 0;) {
        uint32_t stuffed = if_zero(frame[i]);
        distance++;
        frame[i] |= (uint8_t)(distance & stuffed);
        distance &= ~stuffed;
    }
    hal_send(frame, end + 1);
}

void simpleserial_reply(const uint8_t *data, size_t size) {
    send('r', data, size);
}

/* Reads to the end of a frame, however bad it is. Lone zeros, by which a host gets back in step,
 * get no answer. */
static uint8_t receive(uint8_t frame[FRAME_BYTES], size_t *size) {
    uint8_t status = SIMPLESERIAL_OK;

    *size = 0;
    for (int byte; (byte = hal_receive_byte()) != 0 || *size == 0;) {
        if (byte < 0) {
            status = SIMPLESERIAL_BAD_FRAME;
        } else if (*size == FRAME_BYTES) {
            status = SIMPLESERIAL_BAD_LENGTH;
        } else if (byte == 0) {
            status = SIMPLESERIAL_OK;
        } else {
            frame[(*size)++] = (uint8_t)byte;
        }
    }
    return status;
}

static uint8_t unstuff(uint8_t *frame, size_t size) {
    uint32_t next = 0;

    for (size_t i = 0; i < size; i++) {
        uint32_t stuffed = if_zero(i ^ next);
        next += frame[i] & stuffed;
        frame[i] &= (uint8_t)~stuffed;
    }
    if (next != size) {
        return SIMPLESERIAL_BAD_FRAME;
    }
    if (size <= DATA || frame[LENGTH] != size - DATA - 1) {
        return SIMPLESERIAL_BAD_LENGTH;
    }
    return crc(frame + COMMAND, size - COMMAND) ? SIMPLESERIAL_BAD_CRC : SIMPLESERIAL_OK;
}

static uint8_t dispatch(const uint8_t *frame, const simpleserial_command *commands, size_t count) {
    const simpleserial_packet packet = {frame + DATA, frame[LENGTH], frame[SUBCOMMAND]};
    uint8_t letters[SIMPLESERIAL_MOST_BYTES] = {'v', 'w'};

    for (size_t i = 0; i < count; i++) {
        if (commands[i].letter == frame[COMMAND]) {
            int fits =
                packet.size >= commands[i].least_bytes && packet.size <= commands[i].most_bytes;
            return fits ? commands[i].run(&packet) : SIMPLESERIAL_BAD_LENGTH;
        }
        letters[2 + i] = commands[i].letter;
    }
    if (frame[COMMAND] == 'v') {
        simpleserial_reply((const uint8_t[]){VERSION_2_1}, 1);
    } else if (frame[COMMAND] == 'w') {
        simpleserial_reply(letters, 2 + count);
    } else {
        return SIMPLESERIAL_BAD_COMMAND;
    }
    return SIMPLESERIAL_OK;
}

void simpleserial_serve(const simpleserial_command *commands, size_t count) {
    uint8_t frame[FRAME_BYTES];
    size_t size;

    uint8_t status = receive(frame, &size);
    if (status == SIMPLESERIAL_OK) {
        status = unstuff(frame, size);
    }
    if (status == SIMPLESERIAL_OK) {
        status = dispatch(frame, commands, count);
    }
    send('e', &status, 1);
}
