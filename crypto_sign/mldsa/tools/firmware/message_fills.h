/* Written by crypto_sign/mldsa/tools/firmware/inputs.py. Do not edit. */

/* clang-format off */

#if MLDSA_LEVEL == 44
#define MESSAGE_FILLS 0, 7, 12, 14, 16, 20, 21, 22
#endif
#if MLDSA_LEVEL == 65
#define MESSAGE_FILLS 7, 8, 11, 13, 15, 21, 22, 23
#endif
#if MLDSA_LEVEL == 87
#define MESSAGE_FILLS 0, 7, 8, 10, 12, 13, 19, 21
#endif
