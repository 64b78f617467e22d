if(NOT TARGET game_sound)
  return()
endif()

tandem_test(sound mix SOURCES mix.c LIBRARIES game_sound m)
tandem_test(sound recipes SOURCES recipes.c LIBRARIES game_sound m)
tandem_test(sound device SOURCES device.c LIBRARIES game_sound m)

# How long to listen to each theme: past the end of its loop, unless a sanitizer makes that slow.
set(theme_seconds 32)
if(TANDEM_SANITIZE)
  set(theme_seconds 1)
endif()
target_compile_definitions(test_sound_mix PRIVATE THEME_SECONDS=${theme_seconds})
