/* Written by crypto_kem/saber/m3_32bit/tables.py. Do not edit. */

    .equ MODULUS, 40960001              @ Q = ROOT^4 + 1, a prime
    .equ ROOT, 80                       @ of order 8
    .equ ROOT_RECIPROCAL, 205           @ 2^14 / ROOT, rounded
    .equ CENTRING_FACTOR, 105           @ 2^32 / Q, rounded
    .equ CENTRING_HALF, 312             @ the high half of Q / 2
