pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
tandem_game_library(cli ${sources})
target_compile_definitions(game_cli PRIVATE TANDEM_VERSION="${PROJECT_VERSION}")
target_link_libraries(game_cli PUBLIC game_app PkgConfig::CJSON 
                      $<TARGET_NAME_IF_EXISTS:game_bench> $<TARGET_NAME_IF_EXISTS:game_trace>)
