/* Lanes into and out of one share of a Keccak state. The ARMv7-M backend's routines are assembled
 * here under names of their own, as the plain hashes may be built on another backend. */
#define saber_keccak_xor_lanes saber_share_xor_lanes
#define saber_keccak_extract_lanes saber_share_extract_lanes
#define saber_keccak_clear saber_share_clear_lanes
#define KECCAK_RESTS_TURNED
#include "keccak_armv7m_lanes.S"
