find_package(Boost REQUIRED CONFIG COMPONENTS context fiber)
find_library(STATE_THREADS st REQUIRED)
tandem_microbench(fiber SOURCES main.c tandem.c c_peers.c boost_peers.cpp
                  LIBRARIES tandem::fiber Boost::context Boost::fiber ${STATE_THREADS})
