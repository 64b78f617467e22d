tandem_engine_library(core base.c)
target_link_libraries(tandem_core PUBLIC Threads::Threads)
