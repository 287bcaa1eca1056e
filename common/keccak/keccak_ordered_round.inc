/* Written by `python -m scripts.order common/keccak/order_scalar.py --sweeps 40000 --seed 0`.
 * Do not edit. A comment gives the place in that source, and the result. */
.macro keccak_ordered_round
    ldr lr, [sp, #52]                       @ 8 parity30
    ldr r3, [sp, #48]                       @ 13 parity20
    eor r1, r9, lr, ror #30                 @ 9 effect21
    ldr r6, [sp, #44]                       @ 18 parity10
    str r1, [sp, #20]                       @ 10
    eor r5, lr, r8, ror #31                 @ 11 effect40
    ldr r4, [sp, #40]                       @ 0 parity00
    eor lr, r8, r3, ror #12                 @ 14 effect11
    eor r2, r12, r6, ror #30                @ 19 effect01
    ldr r8, [r0, #.Lat_331]                 @ 31 b3
    str r2, [sp, #4]                        @ 20
    eor r2, r3, r12, ror #21                @ 16 effect30
    ldr r3, [sp, #56]                       @ 3 parity40
    str r2, [sp, #24]                       @ 17
    eor r12, r11, r4, ror #11               @ 23 effect41
    ldr r2, [r0, #.Lat_221]                 @ 29 b2
    str lr, [sp, #12]                       @ 15
    eor lr, r3, r9, ror #1                  @ 6 effect00
    str r12, [sp, #36]                      @ 24
    eor r9, r10, r4, ror #12                @ 1 effect10
    eor r12, r3, r10, ror #2                @ 4 effect31
    ldr r3, [r0, #.Lat_110]                 @ 27 b1
    eor r4, r12, r8                         @ 32 b3
    eor r10, r6, r11, ror #1                @ 21 effect20
    ldr r8, [r0, #.Lat_430]                 @ 59 b3
    str r10, [sp, #16]                      @ 22
    ldr r6, [r0, #.Lat_440]                 @ 33 b4
    eor r11, r1, r2, ror #30                @ 30 b2
    eor r10, r3, r9, ror #11                @ 28 b1
    eor r3, r6, r5                          @ 34 b4
    bic r6, r4, r11, ror #23                @ 39 product
    str r9, [sp, #8]                        @ 2
    ldr r2, [r0, #.Lat_000]                 @ 25 b0
    bic r1, r11, r10, ror #20               @ 35 product
    ldr r9, [r0, #.Lat_040]                 @ 61 b4
    eor r2, r2, lr                          @ 26 b0
    str r5, [sp, #32]                       @ 12
    eor r1, r2, r1, ror #12                 @ 36 parity00
    eor r8, r8, r5, ror #16                 @ 60 b3
    eor r1, r1, r7                          @ 37 parity00
    ldr r7, [r0, #.Lat_101]                 @ 51 b0
    eor r5, r10, r6, ror #21                @ 40 parity10
    str lr, [sp, #0]                        @ 7
    eor r6, lr, r9, ror #13                 @ 62 b4
    bic lr, r10, r2                         @ 48 product
    bic r9, r2, r3, ror #25                 @ 45 product
    ldr r2, [sp, #16]                       @ 55 effect20
    bic r10, r3, r4, ror #28                @ 42 product
    eor r9, r9, r4, ror #21                 @ 46 parity30
    ldr r4, [sp, #12]                       @ 52 effect11
    eor r11, r11, r10, ror #13              @ 43 parity20
    ldr r10, [r0, #.Lat_210]                @ 54 b1
    eor lr, lr, r3, ror #25                 @ 49 parity40
    ldr r3, [r0, #.Lat_321]                 @ 57 b2
    eor r10, r2, r10                        @ 56 b1
    eor r3, r12, r3                         @ 58 b2
    str r5, [r0, #.Lat_110]                 @ 41
    eor r4, r7, r4, ror #30                 @ 53 b0
    bic r7, r3, r10, ror #10                @ 63 product
    str lr, [r0, #.Lat_440]                 @ 50
    eor r7, r7, r4, ror #14                 @ 64 new
    str r9, [r0, #.Lat_331]                 @ 47
    str r7, [r0, #.Lat_040]                 @ 65
    eor r7, r1, r7, ror #19                 @ 66 parity00
    str r1, [r0, #.Lat_000]                 @ 38
    bic r1, r4, r6, ror #22                 @ 75 product
    str r11, [r0, #.Lat_221]                @ 44
    str r12, [sp, #28]                      @ 5
    bic r4, r10, r4, ror #4                 @ 79 product
    eor r1, r8, r1, ror #21                 @ 76 new
    eor r4, r4, r6, ror #26                 @ 80 new
    bic r6, r6, r8, ror #21                 @ 71 product
    str r1, [r0, #.Lat_321]                 @ 77
    str r4, [r0, #.Lat_430]                 @ 81
    eor r9, r9, r1, ror #12                 @ 78 parity30
    eor r1, lr, r4, ror #29                 @ 82 parity40
    ldr lr, [r0, #.Lat_421]                 @ 87 b2
    ldr r4, [r0, #.Lat_311]                 @ 85 b1
    eor r6, r6, r3, ror #28                 @ 72 new
    bic r8, r8, r3, ror #7                  @ 67 product
    str r6, [r0, #.Lat_210]                 @ 73
    ldr r3, [sp, #36]                       @ 88 effect41
    eor r4, r4, r12, ror #8                 @ 86 b1
    ldr r12, [r0, #.Lat_200]                @ 83 b0
    eor r11, r11, r6, ror #11               @ 74 parity20
    eor r6, r8, r10, ror #17                @ 68 new
    ldr r8, [r0, #.Lat_031]                 @ 90 b3
    eor r10, lr, r3, ror #1                 @ 89 b2
    ldr lr, [sp, #4]                        @ 91 effect01
    str r6, [r0, #.Lat_101]                 @ 69
    eor r12, r12, r2, ror #20               @ 84 b0
    bic r2, r10, r4, ror #15                @ 96 product
    eor lr, lr, r8, ror #17                 @ 92 b3
    eor r8, r12, r2                         @ 97 new
    eor r6, r5, r6, ror #12                 @ 70 parity10
    bic r2, lr, r10                         @ 100 product
    ldr r5, [r0, #.Lat_140]                 @ 93 b4
    eor r7, r8, r7, ror #19                 @ 99 parity00
    str r8, [r0, #.Lat_031]                 @ 98
    eor r8, r4, r2, ror #17                 @ 101 new
    ldr r2, [sp, #8]                        @ 94 effect10
    bic r4, r4, r12, ror #17                @ 112 product
    str r8, [r0, #.Lat_140]                 @ 102
    eor r6, r6, r8, ror #28                 @ 103 parity10
    eor r8, r2, r5, ror #27                 @ 95 b4
    ldr r5, [r0, #.Lat_120]                 @ 121 b2
    eor r4, r8, r4, ror #28                 @ 113 new
    str r4, [r0, #.Lat_421]                 @ 114
    eor r2, r5, r2, ror #21                 @ 122 b2
    eor r5, r1, r4                          @ 115 parity40
    ldr r1, [r0, #.Lat_231]                 @ 123 b3
    bic r4, r12, r8, ror #19                @ 108 product
    bic r12, r8, lr, ror #13                @ 104 product
    ldr r8, [sp, #20]                       @ 124 effect21
    eor r12, r12, r10, ror #13              @ 105 new
    eor r10, lr, r4                         @ 109 new
    eor lr, r1, r8, ror #30                 @ 125 b3
    ldr r4, [r0, #.Lat_010]                 @ 118 b1
    eor r1, r11, r12, ror #20               @ 107 parity20
    ldr r11, [sp, #0]                       @ 119 effect00
    eor r9, r9, r10, ror #13                @ 111 parity30
    str r12, [r0, #.Lat_200]                @ 106
    eor r12, r11, r4                        @ 120 b1
    ldr r11, [r0, #.Lat_401]                @ 116 b0
    bic r4, lr, r2, ror #11                 @ 133 product
    eor r3, r3, r11                         @ 117 b0
    str r10, [r0, #.Lat_311]                @ 110
    bic r11, r2, r12, ror #7                @ 129 product
    eor r10, r12, r4, ror #14               @ 134 new
    ldr r4, [r0, #.Lat_340]                 @ 126 b4
    eor r11, r3, r11, ror #19               @ 130 new
    eor r6, r6, r10, ror #14                @ 136 parity10
    str r11, [r0, #.Lat_010]                @ 131
    eor r7, r7, r11, ror #7                 @ 132 parity00
    ldr r11, [sp, #24]                      @ 127 effect30
    bic r12, r12, r3, ror #6                @ 145 product
    eor r4, r11, r4, ror #1                 @ 128 b4
    str r10, [r0, #.Lat_120]                @ 135
    ldr r10, [sp, #32]                      @ 152 effect40
    eor r12, r4, r12, ror #30               @ 146 new
    str r12, [r0, #.Lat_401]                @ 147
    bic r3, r3, r4, ror #28                 @ 141 product
    bic r4, r4, lr, ror #12                 @ 137 product
    eor r5, r5, r12, ror #16                @ 148 parity40
    ldr r12, [sp, #4]                       @ 155 effect01
    eor lr, r3, lr, ror #8                  @ 142 new
    ldr r3, [r0, #.Lat_021]                 @ 154 b2
    eor r4, r2, r4, ror #9                  @ 138 new
    ldr r2, [r0, #.Lat_410]                 @ 151 b1
    eor r12, r12, r3, ror #30               @ 156 b2
    ldr r3, [r0, #.Lat_300]                 @ 149 b0
    eor r2, r10, r2                         @ 153 b1
    eor r1, r1, r4, ror #27                 @ 140 parity20
    str r4, [r0, #.Lat_231]                 @ 139
    eor r4, r11, r3, ror #20                @ 150 b0
    bic r3, r12, r2, ror #22                @ 162 product
    str lr, [r0, #.Lat_340]                 @ 143
    eor r3, r3, r4, ror #30                 @ 163 new
    str r3, [r0, #.Lat_021]                 @ 164
    eor r9, r9, lr, ror #20                 @ 144 parity30
    ldr lr, [r0, #.Lat_131]                 @ 157 b3
    eor r7, r7, r3, ror #19                 @ 165 parity00
    ldr r3, [sp, #12]                       @ 158 effect11
    str r7, [sp, #40]                       @ 166
    eor r7, lr, r3                          @ 159 b3
    bic lr, r7, r12, ror #23                @ 167 product
    eor lr, r2, lr, ror #19                 @ 168 new
    bic r2, r2, r4, ror #8                  @ 182 product
    str lr, [r0, #.Lat_131]                 @ 169
    eor r6, r6, lr, ror #22                 @ 170 parity10
    ldr lr, [r0, #.Lat_241]                 @ 160 b4
    str r6, [sp, #44]                       @ 171
    ldr r6, [r0, #.Lat_201]                 @ 187 b0
    eor lr, lr, r8, ror #3                  @ 161 b4
    eor r8, r6, r8                          @ 188 b0
    ldr r6, [r0, #.Lat_030]                 @ 193 b3
    eor r2, lr, r2, ror #22                 @ 183 new
    str r2, [r0, #.Lat_410]                 @ 184
    bic r4, r4, lr, ror #2                  @ 177 product
    bic lr, lr, r7, ror #9                  @ 172 product
    eor r2, r5, r2                          @ 185 parity40
    eor r5, r4, r7, ror #11                 @ 178 new
    ldr r4, [sp, #0]                        @ 194 effect00
    ldr r7, [r0, #.Lat_310]                 @ 189 b1
    eor r12, r12, lr                        @ 173 new
    eor r6, r6, r4, ror #12                 @ 195 b3
    ldr lr, [r0, #.Lat_420]                 @ 191 b2
    ldr r4, [r0, #.Lat_141]                 @ 196 b4
    str r2, [sp, #56]                       @ 186
    eor r2, r4, r3                          @ 197 b4
    eor r4, lr, r10, ror #3                 @ 192 b2
    eor lr, r7, r11, ror #14                @ 190 b1
    str r5, [r0, #.Lat_300]                 @ 179
    ldr r7, [sp, #16]                       @ 221 effect20
    eor r11, r9, r5, ror #30                @ 180 parity30
    bic r9, r8, r2, ror #28                 @ 207 product
    ldr r5, [r0, #.Lat_400]                 @ 213 b0
    str r12, [r0, #.Lat_241]                @ 174
    eor r1, r1, r12, ror #20                @ 175 parity20
    bic r12, r4, lr, ror #25                @ 198 product
    eor r5, r5, r10                         @ 214 b0
    eor r10, r12, r8, ror #25               @ 199 parity01
    ldr r12, [sp, #4]                       @ 216 effect01
    str r11, [sp, #52]                      @ 181
    bic r11, r2, r6, ror #1                 @ 204 product
    eor r9, r6, r9, ror #3                  @ 208 parity31
    str r1, [sp, #48]                       @ 176
    ldr r1, [r0, #.Lat_121]                 @ 218 b2
    bic r6, r6, r4, ror #10                 @ 201 product
    bic r8, lr, r8                          @ 210 product
    eor r11, r11, r4, ror #11               @ 205 parity21
    ldr r4, [r0, #.Lat_011]                 @ 215 b1
    eor r3, r1, r3                          @ 219 b2
    eor r1, r8, r2, ror #28                 @ 211 parity41
    ldr r8, [r0, #.Lat_230]                 @ 220 b3
    ldr r2, [r0, #.Lat_240]                 @ 257 b4
    eor r6, r6, lr, ror #3                  @ 202 parity11
    eor lr, r7, r2                          @ 258 b4
    eor r2, r8, r7, ror #25                 @ 222 b3
    eor r8, r4, r12, ror #16                @ 217 b1
    str r1, [r0, #.Lat_420]                 @ 212
    str r6, [r0, #.Lat_141]                 @ 203
    bic r7, r2, r3, ror #27                 @ 230 product
    bic r4, r3, r8, ror #5                  @ 226 product
    ldr r12, [sp, #28]                      @ 224 effect31
    str r11, [r0, #.Lat_201]                @ 206
    eor r7, r7, r8                          @ 231 new
    eor r6, r6, r7                          @ 233 parity11
    str r7, [r0, #.Lat_121]                 @ 232
    ldr r7, [r0, #.Lat_341]                 @ 223 b4
    eor r4, r5, r4, ror #8                  @ 227 new
    bic r8, r8, r5, ror #19                 @ 242 product
    eor r7, r7, r12                         @ 225 b4
    str r10, [r0, #.Lat_030]                @ 200
    eor r10, r10, r4, ror #9                @ 229 parity01
    str r4, [r0, #.Lat_011]                 @ 228
    bic r4, r5, r7, ror #17                 @ 238 product
    str r9, [r0, #.Lat_310]                 @ 209
    bic r5, r7, r2, ror #28                 @ 234 product
    eor r7, r7, r8, ror #28                 @ 243 new
    str r7, [r0, #.Lat_400]                 @ 244
    eor r5, r5, r3, ror #23                 @ 235 new
    ldr r8, [sp, #36]                       @ 249 effect41
    eor r1, r1, r7, ror #1                  @ 245 parity41
    ldr r3, [r0, #.Lat_301]                 @ 246 b0
    eor r7, r2, r4, ror #19                 @ 239 new
    ldr r4, [sp, #0]                        @ 252 effect00
    eor r2, r12, r3, ror #2                 @ 247 b0
    ldr r12, [r0, #.Lat_411]                @ 248 b1
    eor r3, r11, r5, ror #5                 @ 237 parity21
    ldr r11, [r0, #.Lat_020]                @ 251 b2
    eor r12, r8, r12                        @ 250 b1
    str r5, [r0, #.Lat_230]                 @ 236
    bic r5, r12, r2, ror #26                @ 275 product
    eor r9, r9, r7                          @ 241 parity31
    eor r11, r11, r4, ror #13               @ 253 b2
    str r7, [r0, #.Lat_341]                 @ 240
    ldr r4, [sp, #8]                        @ 255 effect10
    eor r7, lr, r5, ror #22                 @ 276 new
    bic r5, r11, r12, ror #6                @ 259 product
    str r7, [r0, #.Lat_411]                 @ 277
    eor r7, r1, r7, ror #31                 @ 278 parity41
    ldr r1, [r0, #.Lat_130]                 @ 254 b3
    eor r5, r2, r5                          @ 260 new
    bic r2, r2, lr, ror #16                 @ 271 product
    eor r1, r1, r4, ror #19                 @ 256 b3
    str r5, [r0, #.Lat_020]                 @ 261
    eor r2, r1, r2, ror #26                 @ 272 new
    str r2, [r0, #.Lat_301]                 @ 273
    eor r10, r10, r5, ror #8                @ 262 parity01
    ldr r5, [r0, #.Lat_211]                 @ 281 b1
    eor r2, r9, r2, ror #24                 @ 274 parity31
    ldr r9, [sp, #20]                       @ 282 effect21
    bic lr, lr, r1, ror #22                 @ 267 product
    eor r5, r5, r9                          @ 283 b1
    ldr r9, [r0, #.Lat_431]                 @ 287 b3
    bic r1, r1, r11, ror #26                @ 263 product
    eor lr, lr, r11, ror #16                @ 268 new
    eor r11, r12, r1                        @ 264 new
    ldr r12, [r0, #.Lat_320]                @ 284 b2
    eor r1, r9, r8, ror #30                 @ 288 b3
    ldr r9, [r0, #.Lat_100]                 @ 279 b0
    str lr, [r0, #.Lat_240]                 @ 269
    eor r3, r3, lr, ror #3                  @ 270 parity21
    ldr lr, [sp, #24]                       @ 285 effect30
    str r11, [r0, #.Lat_130]                @ 265
    eor r9, r9, r4, ror #1                  @ 280 b0
    eor r4, lr, r12                         @ 286 b2
    eor r12, r6, r11, ror #24               @ 266 parity11
    bic r6, r4, r5, ror #31                 @ 292 product
    bic r11, r1, r4                         @ 296 product
    eor r11, r11, r5, ror #31               @ 297 new
    eor r6, r9, r6                          @ 293 new
    eor r12, r12, r11                       @ 299 parity11
    str r11, [r0, #.Lat_100]                @ 298
    ldr r11, [r0, #.Lat_041]                @ 289 b4
    str r6, [r0, #.Lat_041]                 @ 294
    eor r6, r6, r10, ror #10                @ 295 parity01
    ldr r10, [sp, #4]                       @ 290 effect01
    bic r5, r5, r9, ror #1                  @ 308 product
    eor r11, r11, r10, ror #24              @ 291 b4
    eor r5, r11, r5, ror #30                @ 309 new
    bic r9, r9, r11, ror #1                 @ 304 product
    str r5, [r0, #.Lat_431]                 @ 310
    eor r9, r9, r1                          @ 305 new
    bic r11, r11, r1, ror #31               @ 300 product
    eor r1, r7, r5, ror #30                 @ 311 parity41
    ldr r7, [r0, #.Lat_441]                 @ 322 b4
    eor r5, r4, r11, ror #1                 @ 301 new
    eor r4, r2, r9                          @ 307 parity31
    ldr r11, [sp, #16]                      @ 318 effect20
    str r9, [r0, #.Lat_320]                 @ 306
    ldr r2, [r0, #.Lat_330]                 @ 320 b3
    str r5, [r0, #.Lat_211]                 @ 302
    eor r9, r3, r5, ror #1                  @ 303 parity21
    ldr r3, [r0, #.Lat_001]                 @ 312 b0
    eor r5, r7, r8, ror #31                 @ 323 b4
    eor r7, r3, r10                         @ 313 b0
    ldr r3, [sp, #12]                       @ 315 effect11
    eor r8, lr, r2, ror #8                  @ 321 b3
    bic r10, r7, r5, ror #26                @ 340 product
    ldr lr, [r0, #.Lat_220]                 @ 317 b2
    eor r2, r10, r8                         @ 341 new
    bic r10, r5, r8, ror #6                 @ 336 product
    eor lr, lr, r11, ror #9                 @ 319 b2
    ldr r11, [r0, #.Lat_111]                @ 314 b1
    eor r10, lr, r10, ror #26               @ 337 new
    str r10, [r0, #.Lat_220]                @ 338
    eor r11, r11, r3, ror #8                @ 316 b1
    bic r8, r8, lr                          @ 332 product
    bic r3, r11, r7                         @ 344 product
    eor r10, r10, r9, ror #29               @ 339 parity21
    bic r9, lr, r11                         @ 324 product
    ldr lr, [sp, #60]                       @ 326 pointer
    eor r3, r3, r5, ror #26                 @ 345 new
    eor r5, r11, r8                         @ 333 new
    str r2, [r0, #.Lat_330]                 @ 342
    eor r11, r7, r9                         @ 325 new
    ldrd r8, r7, [lr], #8                   @ 327 iota1 iota0 pointer
    str r5, [r0, #.Lat_111]                 @ 334
    eor r9, r5, r12, ror #30                @ 335 parity11
    eor r5, r11, r8                         @ 329 new
    str r5, [r0, #.Lat_001]                 @ 330
    str r3, [r0, #.Lat_441]                 @ 346
    eor r12, r3, r1, ror #1                 @ 347 parity41
    eor r11, r2, r4, ror #30                @ 343 parity31
    str lr, [sp, #60]                       @ 328
    eor r8, r6, r5, ror #2                  @ 331 parity01
.endm
