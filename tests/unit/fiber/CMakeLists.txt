tandem_test(fiber scheduler SOURCES scheduler.c LIBRARIES tandem::fiber)
