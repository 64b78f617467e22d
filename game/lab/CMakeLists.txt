tandem_game_library(lab
                    balance.c comparison.c dials.c frames.c lab.c meter.c overlay.c pacer.c rota.c
                    showcase.c timeline.c timeline_draw.c timeline_text.c tuner.c)
target_link_libraries(game_lab PUBLIC game_record tandem::render PRIVATE m)

tandem_game_library(bench bench.c rig.c tally.c tune.c)
target_link_libraries(game_bench PUBLIC game_app PRIVATE m)

tandem_game_library(trace trace_export.c)
target_link_libraries(game_trace PUBLIC game_replay)
