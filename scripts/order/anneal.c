/* Looks for a quick order by simulated annealing, with the model's own rules.
 *
 * A sweep goes through the body once. At each place it tries to move an instruction from there or
 * to there, and prices no more than the stretch that this may affect. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../../mupq/model/traced/pipeline.h"

enum { MOST_CORES = 3, BANKS = 2, FARTHEST = 16, SETTLING = 10, TRIES = 4 };

/* search.py has the same layout. */
typedef struct {
    int count, values, cores, core[MOST_CORES], registers[BANKS], incoming[BANKS];
    const op *ops[MOST_CORES];
    const uint8_t *bound; /* count by count: whether two instructions must keep their order */
    const uint8_t
        *spares; /* whether an instruction's result needs a register besides its operands' */
    const uint8_t *bank; /* of each value; BANKS for one that takes no register */
    const int *uses;     /* of each value, and one more if it outlives the body */
} problem;

typedef struct {
    pipeline pipelines[MOST_CORES];
    int live[BANKS + 1];
    int lacking; /* registers, summed over the instructions */
} progress;

static const problem *task;
static int *uses_left;
static uint64_t seed;

static uint32_t draw(void) {
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return (uint32_t)(seed >> 32);
}

static int excess(const progress *at, int bank, int more) {
    return (int)later(at->live[bank] + more - task->registers[bank], 0);
}

static void advance(progress *at, int number) {
    const op *one = &task->ops[0][number];

    for (int i = 0; i < task->cores; i++) {
        issue((unsigned)task->core[i], &at->pipelines[i], (step){&task->ops[i][number], 0, false});
    }
    at->lacking += task->spares[number] ? excess(at, 0, 1) : 0;
    for (int i = 0; i < one->starts[WRITES]; i++) {
        at->live[task->bank[one->registers[i]]] -= --uses_left[one->registers[i]] == 0;
    }
    EACH(value, one, WRITES) {
        at->live[task->bank[*value]]++;
    }
    at->lacking += excess(at, 0, 0) + excess(at, 1, 0);
}

/* In cycles. On the Cortex-M7 a full pair counts half a cycle more than a half one. */
static double cost(const progress *at) {
    double sum = at->lacking;
    for (int i = 0; i < task->cores; i++) {
        const pipeline *p = &at->pipelines[i];
        sum += (double)p->now + (task->core[i] == M7 && p->taken & BOTH_SLOTS ? 0.5 : 0);
    }
    return sum;
}

static double cost_ahead(progress at, const int *order, int count) {
    for (int n = 0; n < count; n++) {
        advance(&at, order[n]);
    }
    for (int n = 0; n < count; n++) {
        const op *one = &task->ops[0][order[n]];
        for (int i = 0; i < one->starts[WRITES]; i++) {
            uses_left[one->registers[i]]++;
        }
    }
    return cost(&at);
}

/* Moves an instruction, unless it would pass one that it is bound to. */
static bool move(int *order, int from, int to) {
    const int moved = order[from], direction = from < to ? 1 : -1;

    for (int n = to; n != from; n -= direction) {
        if (task->bound[moved * task->count + order[n]]) {
            return false;
        }
    }
    for (int n = from; n != to; n += direction) {
        order[n] = order[n + direction];
    }
    order[to] = moved;
    return true;
}

static void try_moves(const progress *at, int *order, int left, double heat) {
    const int reach = draw() % 8 ? 3 : FARTHEST;
    const int count = reach + SETTLING < left ? reach + SETTLING : left;
    double now = -1;

    for (int n = 0; n < TRIES; n++) {
        const int far = 1 + (int)(draw() % (unsigned)reach);
        const int from = draw() % 2 ? far : 0, to = far - from;
        if (far >= left || !move(order, from, to)) {
            continue;
        }
        if (now < 0) {
            move(order, to, from);
            now = cost_ahead(*at, order, count);
            move(order, from, to);
        }
        const double next = cost_ahead(*at, order, count);
        if (next <= now || draw() < exp((now - next) / heat) * UINT32_MAX) {
            now = next;
        } else {
            move(order, to, from);
        }
    }
}

static progress sweep(int *order, result *results, double heat) {
    progress at = {.live = {task->incoming[0], task->incoming[1]}};

    memcpy(uses_left, task->uses, (size_t)task->values * sizeof *uses_left);
    for (int i = 0; i < task->cores; i++) {
        at.pipelines[i] = empty_pipeline(results + (size_t)i * (size_t)task->values);
    }
    for (int n = 0; n < task->count; n++) {
        try_moves(&at, order + n, task->count - n, heat);
        advance(&at, order[n]);
    }
    return at;
}

/* Improves `best`, and sets each core's `cycles`. Leaves both if no order fits the registers. */
void anneal(const problem *given, int sweeps, int seed_number, int *best, int *cycles) {
    const size_t bytes = (size_t)given->count * sizeof *best;
    const double first_heat = 0.36, last_heat = 0.08;
    result *results = calloc((size_t)given->values * MOST_CORES, sizeof *results);
    int *order = malloc(bytes);
    double least = INFINITY;

    task = given;
    seed = 0x9e3779b97f4a7c15U * (uint64_t)(seed_number + 1);
    uses_left = malloc((size_t)given->values * sizeof *uses_left);
    if (!results || !order || !uses_left) {
        abort();
    }
    memcpy(order, best, bytes);
    for (int n = 0; n < sweeps; n++) {
        const progress end =
            sweep(order, results, first_heat + (last_heat - first_heat) * n / sweeps);
        if (end.lacking == 0 && cost(&end) < least) {
            least = cost(&end);
            memcpy(best, order, bytes);
            for (int i = 0; i < task->cores; i++) {
                cycles[i] = (int)(end.pipelines[i].now - empty_pipeline(0).now);
            }
        }
    }
    free(uses_left);
    free(order);
    free(results);
}
