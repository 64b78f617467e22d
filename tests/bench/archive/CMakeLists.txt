tandem_microbench(archive
                  SOURCES main.c appending.c peers.c race.c reading.c
                  LIBRARIES tandem::archive m)
