/* Written by crypto_kem/saber/neon/tables.py. Do not edit. */

    .equ Q, 40960001                    // R^4 + 1, a prime, where R = 80
    .equ Q_INV, 40959999                // -1/Q modulo 2^32
    .equ NTT13_BOUND, 166000000         // about 4.05 Q
    .equ NTT10_BOUND, 356000000         // about 8.69 Q
    .equ NTT_SMALL_BOUND, 88000000      // about 2.15 Q
    .equ SUM_BOUND, 137185895           // about 3.35 Q
