if(NOT TARGET game_sound)
  return()
endif()

tandem_test(sound mix SOURCES mix.c LIBRARIES game_sound m)
tandem_test(sound recipes SOURCES recipes.c LIBRARIES game_sound m)
tandem_test(sound device SOURCES device.c LIBRARIES game_sound m)
