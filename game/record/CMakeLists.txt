tandem_game_library(record
                    bytes.c files.c library.c names.c output.c quota.c recorder.c recording.c
                    records.c schema.c timing_codec.c tracks.c)
target_link_libraries(game_record PUBLIC game_sim PRIVATE tandem::archive)
