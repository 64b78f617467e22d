target_link_libraries(test_e2e_bench PRIVATE tandem::platform)
