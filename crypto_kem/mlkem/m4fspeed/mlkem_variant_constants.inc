/* Written by crypto_kem/mlkem/m4fspeed/tables.py. Do not edit. */

    .equ SUM_BOUND, 1928                @ of a sum of products, which is kept reduced
