/* Written by scripts/tables/m3fast.py. Do not edit. */

@ 8 / d_p modulo 2^32.
.equ WEIGHT_HALF, 0x93e93e94  @ 4/45
.equ WEIGHT_PLUS_1, 0x55555554  @ -4/3
.equ WEIGHT_MINUS_1, 0xe38e38e4  @ 4/9
.equ WEIGHT_PLUS_2, 0x38e38e39  @ 1/9
.equ WEIGHT_MINUS_2, 0x11111111  @ -1/15
