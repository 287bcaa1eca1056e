#ifndef HAL_MMIO_H
#define HAL_MMIO_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))
#define BIT(position) (1U << (position))

#endif
