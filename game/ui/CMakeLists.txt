pkg_check_modules(UI REQUIRED IMPORTED_TARGET inih libcjson)

tandem_game_library(ui
  bindings.c controls.c fields.c scores.c settings.c
  dialogs.c layout.c paint.c ui.c widgets.c
  hints.c menus.c score_screens.c settings_screens.c)
target_link_libraries(game_ui PUBLIC tandem::platform tandem::render PRIVATE PkgConfig::UI m)
