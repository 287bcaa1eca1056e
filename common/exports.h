/* A shared library is compiled with hidden symbols, and with this file included ahead of each
 * source. What the public headers declare is then all that it exports. */
#ifndef __ASSEMBLER__
#pragma GCC visibility push(default)
#include "saber_sha3.h"
#include "saber_wipe.h"
#include SABER_PUBLIC_HEADER
#pragma GCC visibility pop
#endif
