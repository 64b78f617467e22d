find_library(CAF_CORE caf_core REQUIRED)
find_path(CONCURRENTQUEUE_INCLUDE concurrentqueue.h REQUIRED
          PATH_SUFFIXES concurrentqueue concurrentqueue/moodycamel moodycamel)

tandem_microbench(core SOURCES main.c tandem.c waiting.c bare.c caf.cpp concurrentqueue.cpp
                  LIBRARIES tandem::core ${CAF_CORE})
# gcc 12 misreads an atomic load inside the peer's header as an overflow.
set_source_files_properties(concurrentqueue.cpp PROPERTIES COMPILE_OPTIONS
                            $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
target_include_directories(microbench_core SYSTEM PRIVATE ${CONCURRENTQUEUE_INCLUDE})
