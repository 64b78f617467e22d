tandem_game_library(bots
  autopilot.c boss.c bot.c crowd.c dealer.c grid.c match.c motion.c radar.c scripts.c shard.c
  spacing.c touch.c wingman.c)
target_link_libraries(game_bots PUBLIC game_sim tandem::fiber)
