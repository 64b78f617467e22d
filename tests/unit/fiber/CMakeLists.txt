set(fiber_folder ${Tandem_SOURCE_DIR}/engine/fiber)

function(fiber_tests area library)
  tandem_test(${area} scheduler SOURCES scheduler.c LIBRARIES ${library})
  tandem_test(${area} faults SOURCES faults.c LIBRARIES ${library})
  target_include_directories(test_${area}_faults PRIVATE ${fiber_folder})
endfunction()

# The same library with ucontext and with the guards that older kernels get.
function(portable_fiber_library name)
  set(TANDEM_PORTABLE ON)
  get_target_property(sources tandem_fiber SOURCES)
  list(TRANSFORM sources PREPEND ${fiber_folder}/)
  add_library(${name} STATIC ${sources})
  tandem_target(${name})
  target_link_libraries(${name} PUBLIC tandem::core)
endfunction()

tandem_test(fiber ask SOURCES ask.c LIBRARIES tandem::fiber)
fiber_tests(fiber tandem::fiber)
if(NOT TANDEM_PORTABLE)
  portable_fiber_library(portable_fiber)
  fiber_tests(fiber_portable portable_fiber)
endif()
