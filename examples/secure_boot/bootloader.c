/* Starts the application in the slot only if the vendor signed it. It reads the slot in pieces, as
 * it would read a download or an external flash. Verify the copy that will run: an attacker can
 * change an external flash between two readings. */
#include <mldsa.h>
#include <string.h>

#include "semihosting.h"

#define HEADER_BYTES 4096
#define MOST_IMAGE_BYTES (384 * 1024 - HEADER_BYTES)
#define VTOR (*(volatile uint32_t *)0xe000ed08)

typedef struct {
    uint32_t size;
    uint8_t signature[MLDSA65_BYTES];
} image_header;

typedef struct {
    uint32_t stack, reset;
} vector_table;

extern const uint8_t vendor_public_key[MLDSA65_PUBLICKEYBYTES];

static const image_header *const header = (const image_header *)SLOT;
static const uint8_t *const image = (const uint8_t *)SLOT + HEADER_BYTES;

/* So that nothing else which this key signs can pass for firmware. The Makefile has the same. */
static const uint8_t context[] = {'b', 'o', 'o', 't'};

static int verify_image(size_t size) {
    mldsa_mu_state state;
    uint8_t piece[512], mu[MLDSA_MUBYTES];

    int status = mldsa65_mu_start(&state, context, sizeof context, vendor_public_key);
    for (size_t at = 0; at < size && status == MLDSA_OK; at += sizeof piece) {
        const size_t taken = size - at < sizeof piece ? size - at : sizeof piece;
        memcpy(piece, image + at, taken);
        status = mldsa65_mu_update(&state, piece, taken);
    }
    if (status == MLDSA_OK) {
        status = mldsa65_mu_finish(mu, &state);
    }
    if (status == MLDSA_OK) {
        status = mldsa65_verify_mu_twice(header->signature, sizeof header->signature, mu,
                                         vendor_public_key);
    }
    return status;
}

static const char *fault_of_slot(void) {
    const size_t size = header->size;
    if (mldsa65_check_public_key(vendor_public_key) != MLDSA_OK) {
        return "bootloader: the vendor's key is damaged\n";
    }
    if (size < sizeof(vector_table) || size > MOST_IMAGE_BYTES) {
        return "bootloader: the slot holds no image\n";
    }
    return verify_image(size) == MLDSA_OK ? NULL : "bootloader: the signature is bad\n";
}

/* Out of line, so that main has no branch which a glitch could skip. */
__attribute__((noinline)) static void stop_unless_signed(void) {
    const char *const fault = fault_of_slot();
    if (fault != NULL) {
        semihosting_print(fault);
        semihosting_exit(1);
    }
}

int main(void) {
    /* The library cannot guard our hashing, our arguments or our decision: each is made again. */
    stop_unless_signed();
    stop_unless_signed();
    semihosting_print("bootloader: the signature is good\n");
    const vector_table *const vectors = (const vector_table *)image;
    VTOR = (uintptr_t)vectors;
    __asm__ volatile("dsb\nmsr msp, %0\nbx %1" : : "r"(vectors->stack), "r"(vectors->reset));
    __builtin_unreachable();
}
