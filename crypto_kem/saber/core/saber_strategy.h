/* What a multiplier keeps between the products of one sum, which trades speed against stack.
 *
 *     strategy    the secret      the running sum
 *        A        transformed     transformed
 *        B        transformed     modulo q
 *        C        packed          transformed
 *        D        packed          modulo q
 */
#ifndef SABER_STRATEGY_H
#define SABER_STRATEGY_H

#define STRATEGY_A 1
#define STRATEGY_B 2
#define STRATEGY_C 3
#define STRATEGY_D 4

#endif
