/* The planes of one share of a polynomial, modulo 2^13 or 2^10. */
#include "share_slice.inc"

@ void saber_share_slice13(uint32_t planes[13][8], const uint16_t coefficients[256])
slicer saber_share_slice13, 16, 13

@ void saber_share_slice10(uint32_t planes[10][8], const uint16_t coefficients[256])
slicer saber_share_slice10, 16, 10
