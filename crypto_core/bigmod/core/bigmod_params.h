/* The size of one set. A file that is compiled for each gets BIGMOD_BITS. Assembly may include it.
 */
#ifndef BIGMOD_PARAMS_H
#define BIGMOD_PARAMS_H

#if BIGMOD_BITS == 1024
#define BIGMOD_NAME(name) bigmod1024_##name
#elif BIGMOD_BITS == 1536
#define BIGMOD_NAME(name) bigmod1536_##name
#elif BIGMOD_BITS == 2048
#define BIGMOD_NAME(name) bigmod2048_##name
#define BIGMOD_HALF_NAME(name) bigmod1024_##name
#elif BIGMOD_BITS == 3072
#define BIGMOD_NAME(name) bigmod3072_##name
#define BIGMOD_HALF_NAME(name) bigmod1536_##name
#elif BIGMOD_BITS == 4096
#define BIGMOD_NAME(name) bigmod4096_##name
#define BIGMOD_HALF_NAME(name) bigmod2048_##name
#else
#error "BIGMOD_BITS must be 1024, 1536, 2048, 3072 or 4096"
#endif

#define BIGMOD_BYTES (BIGMOD_BITS / 8)
#define BIGMOD_WORDS (BIGMOD_BITS / 32)

#endif
