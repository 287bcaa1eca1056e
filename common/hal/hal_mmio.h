#ifndef HAL_MMIO_H
#define HAL_MMIO_H

#include <stdint.h>

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))
#define BIT(position) (1U << (position))

#endif
