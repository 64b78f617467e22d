# run.sh configures the build that these need.
if(NOT TARGET tandem::archive OR NOT TANDEM_SANITIZE MATCHES "fuzzer-no-link")
  return()
endif()

foreach(name IN ITEMS reader seeds)
  add_executable(fuzz_${name} ${name}.c blind_checksum.c)
  tandem_target(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${Tandem_SOURCE_DIR}/engine)
  target_link_libraries(fuzz_${name} PRIVATE tandem::archive)
endforeach()
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
