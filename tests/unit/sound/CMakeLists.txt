if(NOT TARGET game_sound)
  return()
endif()

tandem_test(sound mix SOURCES mix.c LIBRARIES game_sound m)
# Past the end of each loop, unless a sanitizer makes that slow.
target_compile_definitions(test_sound_mix PRIVATE THEME_SECONDS=$<IF:$<BOOL:${TANDEM_SANITIZE}>,1,32>)
tandem_test(sound recipes SOURCES recipes.c LIBRARIES game_sound m)
tandem_test(sound device SOURCES device.c LIBRARIES game_sound m)
