pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)

tandem_game_library(sound cues.c recipes.c sequencer.c sound.c synth.c)
target_link_libraries(game_sound PUBLIC tandem::platform PRIVATE PkgConfig::INIH m)

file(GLOB recipes CONFIGURE_DEPENDS ${Tandem_SOURCE_DIR}/assets/sounds/*.ini)
tandem_embed(game_sound sound_assets ${recipes})
