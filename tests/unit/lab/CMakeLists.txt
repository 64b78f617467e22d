if(NOT TARGET game_lab)
  return()
endif()

foreach(name figures lab pacer timeline tuner)
  tandem_test(lab ${name} SOURCES test_${name}.c LIBRARIES game_lab m)
endforeach()
