# The settings that every target of this project shares.

find_package(PkgConfig)
find_package(Threads REQUIRED)

set(TANDEM_WARNINGS
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wdouble-promotion)
if(TANDEM_WERROR)
  list(APPEND TANDEM_WARNINGS -Werror)
endif()

# Strict C17 with POSIX, the project's warnings, and the chosen sanitizers.
function(tandem_target target)
  set_target_properties(${target} PROPERTIES
                        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${TANDEM_WARNINGS}>")
  target_compile_definitions(${target} PRIVATE
                             _DEFAULT_SOURCE _POSIX_C_SOURCE=200809L
                             $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>
                             TD_PORTABLE=$<BOOL:${TANDEM_PORTABLE}>)
  if(TANDEM_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${TANDEM_SANITIZE}
                           -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${TANDEM_SANITIZE})
  endif()
endfunction()

# An engine library: tandem_NAME, known to its users as tandem::NAME.
function(tandem_engine_library name)
  add_library(tandem_${name} STATIC ${ARGN})
  add_library(tandem::${name} ALIAS tandem_${name})
  tandem_target(tandem_${name})
  set_target_properties(tandem_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(tandem_${name} PUBLIC
                             $<BUILD_INTERFACE:${Tandem_SOURCE_DIR}/engine/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# A part of the game: game_NAME, whose headers are included as "NAME/file.h".
function(tandem_game_library name)
  add_library(game_${name} STATIC ${ARGN})
  tandem_target(game_${name})
  target_include_directories(game_${name} PUBLIC ${Tandem_SOURCE_DIR}/game)
endfunction()
