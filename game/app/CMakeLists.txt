tandem_game_library(stage placement.c profile.c stage.c upkeep.c)
target_link_libraries(game_stage PUBLIC game_lab game_record game_sound game_ui game_view
                                        tandem::platform tandem::render)

tandem_game_library(app app.c bout.c cockpit.c game.c icon.c navigation.c plan.c play.c
                    resimulate.c seed.c take_over.c tapes.c tick_clock.c title.c verify.c)
target_link_libraries(game_app PUBLIC game_stage game_replay game_bots)
