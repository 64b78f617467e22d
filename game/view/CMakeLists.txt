file(GLOB sources CONFIGURE_DEPENDS *.c)
tandem_game_library(view ${sources})
target_link_libraries(game_view PUBLIC tandem::render PRIVATE m)

file(GLOB meshes CONFIGURE_DEPENDS ${Tandem_SOURCE_DIR}/assets/meshes/*.obj)
tandem_embed(game_view view_meshes ${meshes})
