# TANDEM_MICROBENCH names the groups to build, so that each needs only its own peers.
enable_language(CXX)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_library(bench_harness STATIC harness.c)
tandem_target(bench_harness)
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC tandem::core PRIVATE PkgConfig::CJSON)

# tandem_microbench(GROUP SOURCES file... LIBRARIES target...) builds microbench_GROUP.
function(tandem_microbench group)
  cmake_parse_arguments(BENCH "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(microbench_${group} ${BENCH_SOURCES})
  tandem_target(microbench_${group})
  set_target_properties(microbench_${group} PROPERTIES
                        CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${Tandem_BINARY_DIR})
  target_link_libraries(microbench_${group} PRIVATE bench_harness ${BENCH_LIBRARIES})
endfunction()

foreach(group IN LISTS TANDEM_MICROBENCH)
  add_subdirectory(${group})
endforeach()
