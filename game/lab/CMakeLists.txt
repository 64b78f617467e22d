tandem_game_library(lab comparison.c frames.c lab.c meter.c pacer.c showcase.c timeline.c
                    timeline_draw.c)
target_link_libraries(game_lab PUBLIC game_record tandem::render PRIVATE m)
