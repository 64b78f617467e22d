add_library(core_test_support STATIC support.c)
tandem_target(core_test_support)
target_include_directories(core_test_support PRIVATE ${Tandem_SOURCE_DIR}/tests)
target_link_libraries(core_test_support PUBLIC tandem::core PkgConfig::CMOCKA)

foreach(name stress)
  tandem_test(core ${name} SOURCES ${name}.c LIBRARIES core_test_support)
endforeach()
