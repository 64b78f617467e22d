# Not sanitized: it holds no state of the game's, and must load before any sanitizer's runtime.
add_library(virtual_pad MODULE virtual_pad.c)
target_link_libraries(virtual_pad PRIVATE PkgConfig::SDL2 ${CMAKE_DL_LIBS})

add_dependencies(test_e2e_menus virtual_pad)
target_link_libraries(test_e2e_menus PRIVATE PkgConfig::SDL2)
target_compile_definitions(test_e2e_menus PRIVATE VIRTUAL_PAD="$<TARGET_FILE:virtual_pad>")

# Each plays a whole match in real time: about 40 s, nearly all of it idle. They start first.
add_test(NAME e2e.menus_by_gamepad COMMAND test_e2e_menus gamepad)
set_tests_properties(e2e.menus e2e.menus_by_gamepad PROPERTIES TIMEOUT 300 COST 40 LABELS real_time)
