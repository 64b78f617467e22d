# Only xxHash's header is used, and it suits any processor. It is linked into a folder of its own so
# that a cross build does not see the rest of the host's headers.
find_file(XXHASH_HEADER xxhash.h REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
file(CREATE_LINK ${XXHASH_HEADER} ${CMAKE_CURRENT_BINARY_DIR}/xxhash/xxhash.h SYMBOLIC COPY_ON_ERROR)

tandem_game_library(sim hash.c snapshot.c)
target_include_directories(game_sim SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
target_link_libraries(game_sim PUBLIC tandem::core)
