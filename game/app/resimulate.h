/* What `verify` and taking over share: making a recorded match again from its inputs. */
#ifndef APP_RESIMULATE_H
#define APP_RESIMULATE_H

#include "record/recording.h"

/* Fails, naming both versions, if the recording was made under other rules. */
bool resimulate_check_rules(const Recording *recording, TdError *error);

/* Opens a recording that is to be taken over at `tick`. Fails under other rules, if the match has
 * ended by then, and if an input before it is lost. */
Recording *resimulate_open(const char *path, Tick tick, TdError *error);

#endif
