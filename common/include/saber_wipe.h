/* A wipe for the caller's own buffers: secret keys, shared secrets and seeds. Every scheme's
 * archive has it. */
#ifndef SABER_PUBLIC_WIPE_H
#define SABER_PUBLIC_WIPE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroes `size` bytes at any address. Unlike memset, it is not optimised away when the buffer is
 * never read again, even with link-time optimisation. With a null pointer it does nothing. */
void saber_wipe_buffer(void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
