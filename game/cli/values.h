/* Reads the text after a flag. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/flags.h"

/* Fails with a line that names the flag, what it takes, and the text. */
bool value_parse(const FlagSpec *spec, const char *text, FlagValue *value, TdError *error);

#endif
