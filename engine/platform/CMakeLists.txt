pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
pkg_check_modules(SDL2_MIXER REQUIRED IMPORTED_TARGET GLOBAL SDL2_mixer)

file(GLOB sources CONFIGURE_DEPENDS *.c)
tandem_engine_library(platform ${sources})
target_link_libraries(tandem_platform PUBLIC tandem::core
                                      PRIVATE PkgConfig::SDL2 PkgConfig::SDL2_MIXER)
string(COMPARE NOTEQUAL "${TANDEM_SANITIZE}" "" sanitized)
target_compile_definitions(tandem_platform PRIVATE
                           TD_SANITIZED=$<BOOL:${sanitized}>)
