/* The planes of one share of a product, modulo q or modulo p. */
#include "share_slice.inc"

@ void saber_share_slice_q(uint32_t planes[13][8], const uint16_t coefficients[256])
slicer saber_share_slice_q, 16, 13

@ void saber_share_slice_p(uint32_t planes[10][8], const uint16_t coefficients[256])
slicer saber_share_slice_p, 16, 10
