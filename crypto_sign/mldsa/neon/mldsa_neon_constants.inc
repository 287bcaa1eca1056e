/* Written by crypto_sign/mldsa/neon/tables.py. Do not edit. */

    .equ Q, 8380417                     // the modulus
    .equ Q_INV, 4236238847              // -1/Q modulo 2^32
    .equ NTT_BOUND, 42263629            // about 5.04 Q
    .equ PRODUCT_BOUND, 7517293         // about 0.90 Q
    .equ INVERSE_BOUND, 6163806         // about 0.74 Q
    .equ LAYER_5_AT, 0                  // in a turn's twiddles
    .equ LAYER_6_AT, 32                 // in a turn's twiddles
    .equ LAYER_7_AT, 96                 // in a turn's twiddles
    .equ LAYER_8_AT, 224                // in a turn's twiddles
    .equ INNER_TURN_BYTES, 480          // of those
    .equ DIGIT_BITS, 9                  // of each secret in a pair
    .equ GAMMA2_18, 95232               // where z has 18 bits
    .equ GAMMA2_20, 261888              // where z has 20 bits
    .equ RECIPROCAL_18, 1477838209      // 2^48 / 2 gamma2, rounded down
    .equ RECIPROCAL_20, 537395712       // 2^48 / 2 gamma2, rounded down
    .equ RECIPROCAL_SHIFT, 17           // what SQDMULH leaves to divide by
