/* What each verb does. Each prints its own results and errors. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "cli/report.h"

ExitStatus command_help(const Options *options);
ExitStatus command_version(const Options *options);
ExitStatus command_menu(const Options *options);
ExitStatus command_play(const Options *options); /* also showcase, and replay --take-over */
ExitStatus command_bench(const Options *options);
ExitStatus command_replay(const Options *options);
ExitStatus command_info(const Options *options);
ExitStatus command_verify(const Options *options);
ExitStatus command_export(const Options *options);

#endif
