pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

tandem_engine_library(archive
                      bytes.c checksum.c columns.c file.c format.c header.c index.c residuals.c
                      archive.c blocks.c buckets.c output.c writer.c
                      chunk.c player.c recording.c ring.c source.c)
target_link_libraries(tandem_archive PUBLIC tandem::core PRIVATE PkgConfig::ZSTD PkgConfig::XXHASH)
