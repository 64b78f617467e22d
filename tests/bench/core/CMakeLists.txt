find_library(CAF_CORE caf_core REQUIRED)
find_path(CONCURRENTQUEUE_INCLUDE concurrentqueue.h REQUIRED
          PATH_SUFFIXES concurrentqueue concurrentqueue/moodycamel moodycamel)

tandem_microbench(core SOURCES main.c tandem.c bare.c caf.cpp concurrentqueue.cpp
                  LIBRARIES tandem::core ${CAF_CORE})
target_include_directories(microbench_core SYSTEM PRIVATE ${CONCURRENTQUEUE_INCLUDE})
