/* The gateway, on a POSIX host:
 *
 *   gateway provision KEY.pub KEY.c     makes the device's key pair; KEY.c goes into its firmware
 *   gateway connect KEY.pub PORT        agrees on a session key over a serial port at 38400 baud */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <termios.h>
#include <unistd.h>

#include "exchange.h"

#define HELLO_TRIES 60
#define HELLO_MILLISECONDS 500
#define REPLY_MILLISECONDS 30000

static void fail(const char *subject, const char *reason) {
    (void)fprintf(stderr, "gateway: %s: %s\n", subject, reason);
    exit(1);
}

static int random_bytes(void *context, uint8_t *out, size_t size) {
    (void)context;
    return getentropy(out, size);
}

/* A key is never overwritten. */
static FILE *create(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) {
        fail(path, strerror(errno));
    }
    return file;
}

static void finish(FILE *file, const char *path) {
    if (ferror(file) || fclose(file)) {
        fail(path, "cannot write");
    }
}

static void provision(const char *public_path, const char *source_path) {
    uint8_t pk[SABER_PUBLICKEYBYTES], sk[SABER_SECRETKEYBYTES];
    if (saber_keypair(pk, sk, random_bytes, NULL) != SABER_OK) {
        fail("key generation", "the system gives no random bytes");
    }
    if (access(source_path, F_OK) == 0) { /* before the other file is made */
        fail(source_path, strerror(EEXIST));
    }
    FILE *public_file = create(public_path), *source = create(source_path);
    (void)fwrite(pk, 1, sizeof pk, public_file);
    (void)fputs("#include \"exchange.h\"\nconst uint8_t device_secret_key[] = {", source);
    for (size_t i = 0; i < sizeof sk; i++) {
        (void)fprintf(source, "%s%u,", i % 16 ? "" : "\n", sk[i]);
    }
    (void)fputs("\n};\n", source);
    finish(public_file, public_path);
    finish(source, source_path);
}

static int open_port(const char *path) {
    struct termios settings;
    int port = open(path, O_RDWR | O_NOCTTY);
    if (port < 0 || tcgetattr(port, &settings)) {
        fail(path, strerror(errno));
    }
    cfmakeraw(&settings);
    settings.c_cflag |= CLOCAL | CREAD;
    if (cfsetspeed(&settings, B38400) || tcsetattr(port, TCSAFLUSH, &settings)) {
        fail(path, strerror(errno));
    }
    return port;
}

/* The next byte, or -1 if none comes in time. */
static int receive(int port, int milliseconds) {
    struct pollfd waiting = {.fd = port, .events = POLLIN};
    uint8_t byte;
    return poll(&waiting, 1, milliseconds) == 1 && read(port, &byte, 1) == 1 ? byte : -1;
}

static void transmit(int port, const uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (write(port, data + i, 1) != 1) {
            fail("serial port", strerror(errno));
        }
    }
}

static void wait_until_ready(int port) {
    for (int tries = 0; tries < HELLO_TRIES; tries++) {
        transmit(port, &(uint8_t){HELLO}, 1);
        if (receive(port, HELLO_MILLISECONDS) == READY) {
            return;
        }
    }
    fail("device", "no answer");
}

static void connect_device(const char *public_path, const char *port_path) {
    uint8_t pk[SABER_PUBLICKEYBYTES + 1], ct[SABER_CIPHERTEXTBYTES], secret[SABER_BYTES];
    FILE *file = fopen(public_path, "rb");
    if (!file || fread(pk, 1, sizeof pk, file) != SABER_PUBLICKEYBYTES) {
        fail(public_path, file ? "not a Saber public key" : strerror(errno));
    }
    (void)fclose(file);
    if (saber_encaps(ct, secret, pk, random_bytes, NULL) != SABER_OK) {
        fail("encapsulation", "the system gives no random bytes");
    }

    int port = open_port(port_path), reply = READY;
    wait_until_ready(port);
    transmit(port, &(uint8_t){REQUEST}, 1);
    transmit(port, ct, sizeof ct);
    for (int tries = 0; tries < HELLO_TRIES && reply == READY; tries++) {
        reply = receive(port, REPLY_MILLISECONDS);
    }
    if (reply != ACCEPTED) {
        fail("device", reply == REFUSED ? "refused the ciphertext" : "no answer");
    }
    int difference = 0;
    for (size_t i = 0; i < PROOF_BYTES; i++) {
        difference |= receive(port, REPLY_MILLISECONDS) ^ secret[i];
    }
    if (difference) {
        fail("device", "does not hold the secret key");
    }
    (void)puts("The device proved that it holds the same session key.");
}

int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "provision") == 0) {
        provision(argv[2], argv[3]);
    } else if (argc == 4 && strcmp(argv[1], "connect") == 0) {
        connect_device(argv[2], argv[3]);
    } else {
        (void)fputs("usage: gateway provision KEY.pub KEY.c | connect KEY.pub PORT\n", stderr);
        return 2;
    }
    return 0;
}
