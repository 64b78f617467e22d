/* The short bench that plain `tandem` runs when there is no display. */
#ifndef CLI_BENCH_H
#define CLI_BENCH_H

#include "cli/options.h"
#include "cli/report.h"

/* Takes about 15 seconds, and needs neither a display nor GL. With `json` it stores its result
 * there, for the caller to free; with NULL it prints a table and a timeline. It reports its own
 * errors. Call it before any window has opened. */
ExitStatus bench_briefly(const Options *options, cJSON **json);

#endif
