/* masked_decrypt: the core's loop, compiled for shares. */
#define SABER_IN_SHARES
#include "saber_indcpa_decrypt.c" /* NOLINT(bugprone-suspicious-include) */
