/* Written by crypto_core/bigmod/core/tables.py. Do not edit. */
#if BIGMOD_BITS == 1024
#define BIGMOD_SELF_TEST_CHECKSUM 0x3c29a2a4U
#endif
#if BIGMOD_BITS == 1536
#define BIGMOD_SELF_TEST_CHECKSUM 0xadfbda20U
#endif
#if BIGMOD_BITS == 2048
#define BIGMOD_SELF_TEST_CHECKSUM 0x32879945U
#endif
#if BIGMOD_BITS == 3072
#define BIGMOD_SELF_TEST_CHECKSUM 0x0874cdd7U
#endif
#if BIGMOD_BITS == 4096
#define BIGMOD_SELF_TEST_CHECKSUM 0x1f27b9b1U
#endif
