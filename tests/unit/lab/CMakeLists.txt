if(NOT TARGET game_lab)
  return()
endif()

foreach(name balance figures lab pacer timeline tuner)
  tandem_test(lab ${name} SOURCES test_${name}.c LIBRARIES game_lab m)
endforeach()
tandem_test(lab rota SOURCES test_rota.c LIBRARIES game_bench m)
