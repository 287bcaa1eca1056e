/* masked_check: the core's loop, compiled for shares. */
#define SABER_IN_SHARES
#include "saber_indcpa_check.c" /* NOLINT(bugprone-suspicious-include) */
