tandem_engine_library(core
  base.c blocks.c clock.c dispatch.c monitor.c pool.c reactions.c rehome.c rendezvous.c report.c section.c
  send.c system.c timers.c trace.c worker.c)
target_link_libraries(tandem_core PUBLIC Threads::Threads)
