/* Apart from wipe.c, of which archives with different settings each link their own copy. */
#include "saber_wipe.h"
#include "wipe.h"

void saber_wipe_buffer(void *buffer, size_t size) {
    if (buffer) {
        saber_wipe(buffer, size);
    }
}
