/* Turns a fault on a guard page into a message that names the fiber. */
#ifndef TANDEM_FIBER_OVERFLOW_H
#define TANDEM_FIBER_OVERFLOW_H

#include <tandem/fiber.h>

/* Says whose fibers the calling thread runs from now on, and returns whose it ran before. */
const TdScheduler *td_overflow_watch(const TdScheduler *scheduler);

#endif
