/* The behaviour of every bot. Each script runs on the bot's own fiber until the bot dies. */
#ifndef BOTS_SCRIPTS_H
#define BOTS_SCRIPTS_H

#include "bots/bot.h"

/* Runs the script for the bot's kind. */
void script_run(Bot *me);

void boss_script(Bot *me);
void wingman_script(Bot *me);

#endif
