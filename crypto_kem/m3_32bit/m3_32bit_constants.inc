/* Written by scripts/tables/m3_32bit.py. Do not edit. */

.equ MODULUS, 40960001
.equ ROOT, 80
.equ ROOT_RECIPROCAL, 205
.equ CENTRING_FACTOR, 105
.equ CENTRING_HALF, 312
