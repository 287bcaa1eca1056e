/* What an STM32F2 or F4 waits for its code, and for data in flash. timing.py prices instructions as
 * if every fetch came at once; hooks.c replays them here, behind the core's fetch queue and ST's
 * ART accelerator. docs/measure/models.md gives the rules in words. Times are in cycles of the
 * core. */
#ifndef MODEL_FETCH_H
#define MODEL_FETCH_H

#include <stdint.h>
#include <string.h>

#define SYSTEM_BUS 0x20000000U
#define NO_LINE UINT32_MAX

enum { LINE_BYTES = 16, CODE_LINES = 64, DATA_LINES = 8 };

/* Fully associative. The line that was used last comes first, and the last one leaves. */
struct cache {
    uint32_t lines[CODE_LINES];
    uint32_t used, size;
};

struct fetch {
    /* The flash array and its accelerator. */
    uint32_t flash, flash_size, wait_states, prefetch;
    struct cache code, data;
    uint32_t current, prefetched;
    int64_t prefetched_at, idle_at;
    /* The core, which fetches up to two words ahead: `room` says when each place is free again. */
    uint32_t next_word;
    int64_t now, arrival, room[2];
};

static inline int64_t later(int64_t one, int64_t other) {
    return one > other ? one : other;
}

/* The line's place in the cache, or `used` if it has none. */
static inline uint32_t cache_find(const struct cache *cache, uint32_t line) {
    uint32_t place = 0;
    while (place < cache->used && cache->lines[place] != line) {
        place++;
    }
    return place;
}

/* Whether the line was there. Afterwards it is, unless the cache is off. */
static inline int cache_use(struct cache *cache, uint32_t line) {
    uint32_t place = cache_find(cache, line);
    int hit = place < cache->used;
    if (cache->size == 0) {
        return 0;
    }
    if (!hit) {
        cache->used += cache->used < cache->size;
        place = cache->used - 1;
    }
    memmove(cache->lines + 1, cache->lines, place * sizeof line);
    cache->lines[0] = line;
    return hit;
}

static inline void cache_resize(struct cache *cache, uint32_t size) {
    cache->size = size;
    cache->used = cache->used < size ? cache->used : size;
}

/* Empties the caches and the queue. */
static inline void fetch_cool(struct fetch *fetch) {
    fetch->code.used = fetch->data.used = 0;
    fetch->current = fetch->prefetched = NO_LINE;
    fetch->prefetched_at = fetch->idle_at = fetch->now = 0;
}

/* The next four take the time of a request, and give that of its answer. The array reads one line
 * at a time, and finishes what it has begun. */
static inline int64_t read_array(struct fetch *fetch, int64_t time) {
    int64_t done = later(time, fetch->idle_at) + fetch->wait_states;
    fetch->idle_at = done + 1;
    return done;
}

static inline int64_t read_code(struct fetch *fetch, uint32_t line, int64_t time) {
    if (line == fetch->current) {
        return time;
    }
    if (!cache_use(&fetch->code, line)) {
        int on_its_way = line == fetch->prefetched;
        time = on_its_way ? later(time, fetch->prefetched_at) : read_array(fetch, time);
    }
    fetch->current = line;
    if (fetch->prefetch && cache_find(&fetch->code, line + 1) == fetch->code.used) {
        fetch->prefetched = line + 1;
        fetch->prefetched_at = read_array(fetch, time);
    }
    return time;
}

static inline int64_t read_data(struct fetch *fetch, uint32_t address, int64_t time) {
    return cache_use(&fetch->data, address / LINE_BYTES) ? time : read_array(fetch, time);
}

static inline int64_t fetch_word(struct fetch *fetch, uint32_t address, int64_t time) {
    if (address - fetch->flash < fetch->flash_size) {
        return read_code(fetch, address / LINE_BYTES, time);
    }
    /* The core registers fetches on the system bus, so each takes two cycles. */
    return address >= SYSTEM_BUS ? time + 1 : time;
}

/* A taken branch, whose refill of the pipeline takes `cycles` without wait states. */
static inline void fetch_jump(struct fetch *fetch, uint32_t target, uint32_t cycles) {
    fetch->now += cycles;
    fetch->next_word = target & ~3U;
    fetch->arrival = fetch->now - (target % 4 ? 2 : 1);
    fetch->room[0] = fetch->room[1] = 0;
}

/* When the instruction that ends before `end` has arrived, and may start. */
static inline int64_t fetch_instruction(struct fetch *fetch, uint32_t end) {
    int64_t start = fetch->now;
    for (; fetch->next_word < end; fetch->next_word += 4) {
        int64_t asked = later(fetch->arrival + 1, fetch->room[0]);
        fetch->arrival = fetch_word(fetch, fetch->next_word, asked);
        start = later(start, fetch->arrival);
        fetch->room[0] = fetch->room[1];
        fetch->room[1] = start + 1;
    }
    return start;
}

#endif
