if(NOT TARGET game_viewer)
  return()
endif()

tandem_test(replay playhead SOURCES test_playhead.c LIBRARIES game_viewer test_scripted)
tandem_test(replay viewer SOURCES test_viewer.c LIBRARIES game_viewer test_scripted)
