# A project that is not Tandem, and builds the engine's examples against it. See ../package.sh.
cmake_minimum_required(VERSION 3.21)
project(Outside C)

if(TANDEM_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(tandem GIT_REPOSITORY ${TANDEM_REPOSITORY} GIT_TAG ${TANDEM_COMMIT})
  FetchContent_MakeAvailable(tandem)
else()
  find_package(tandem 1.0 REQUIRED COMPONENTS core fiber archive OPTIONAL_COMPONENTS render)
endif()

function(program name library)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE tandem::${library})
endfunction()

program(hello core)
program(fibers fiber)
program(archive archive)
if(TARGET tandem::render)
  program(frames render)
endif()
