/* Written by crypto_kem/saber/m3speed/tables.py. Do not edit. */

    .equ PRIME_0, 3329                  @ of limbs 0 and 1
    .equ PRIME_1, 7681                  @ of limbs 2 and 3
    .equ S_3329, 8384                   @ bounds a split secret
    .equ S_7681, 3016                   @ bounds a split secret
    .equ ROUNDER, 5                     @ the bias of Plantard's reduction
    .equ SECRET_SHIFT, 4                @ a secret is scaled by 16
    .equ SPLIT_TWIDDLE_0, 2230699446    @ of the first layer
    .equ SPLIT_TWIDDLE_1, 1891664414    @ the same for PRIME_1
    .equ GARNER_FACTOR, 1767529179      @ -1/PRIME_0 modulo PRIME_1
    .equ LIMB_BYTES, 256                @ 128 halfwords
    .equ ROW_BYTES, 28                  @ the seven twiddles of three layers
    .equ LIMB_PRIME, 0                  @ offset in a limb's table: q
    .equ LIMB_PRIME_INVERSE, 4          @ 1/q modulo 2^32
    .equ LIMB_SCALED_I, 8               @ the first layer's twiddle for a secret
    .equ LIMB_FORWARD, 12               @ nine rows
    .equ LIMB_INVERSE, 264              @ eight rows
    .equ LIMB_TABLE_BYTES, 488          @ from one limb's table to the next
