/* masked_encrypt: the core's loop, compiled for shares. */
#define SABER_IN_SHARES
#include "saber_indcpa_encrypt.c" /* NOLINT(bugprone-suspicious-include) */
