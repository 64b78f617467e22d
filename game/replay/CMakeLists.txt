# What needs no stage, and so can be tested alone.
tandem_game_library(viewer
                    browser.c inspector.c keys.c loader.c panel.c playhead.c reel.c viewer.c words.c)
target_link_libraries(game_viewer PUBLIC game_record game_ui game_view PRIVATE m)

tandem_game_library(replay
                    replay.c screening.c
                    child.c encoder.c export.c export_csv.c export_job.c export_video.c soundtrack.c)
target_link_libraries(game_replay PUBLIC game_viewer game_lab game_sound game_stage PRIVATE m)
