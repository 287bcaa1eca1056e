/* The planes of one share of the sampler's coins. */
#include "saber_params.h"
#include "share_slice.inc"

@ void SET_share_slice_coins(uint32_t planes[mu][8], const uint8_t coins[32 mu + 1])
slicer SABER_NAME(share_slice_coins), SABER_MU, SABER_MU
