if(NOT TARGET tandem::archive)
  return()
endif()

add_library(archive_test_support STATIC support.c)
tandem_target(archive_test_support)
target_include_directories(archive_test_support PRIVATE ${Tandem_SOURCE_DIR}/tests)
target_compile_definitions(archive_test_support PUBLIC SANITIZED=$<BOOL:${TANDEM_SANITIZE}>)
target_link_libraries(archive_test_support PUBLIC tandem::archive PkgConfig::CMOCKA)

foreach(name IN ITEMS order tables playing damage disk)
  tandem_test(archive ${name} SOURCES ${name}.c LIBRARIES archive_test_support)
endforeach()
tandem_test(archive format SOURCES format.c LIBRARIES archive_test_support PkgConfig::XXHASH)
