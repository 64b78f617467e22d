/* Real files of 200 simulated entities that circle. Each figure is in microseconds, for opening a
 * file, decoding a random tick of it and closing it again. */
#ifndef BENCH_ARCHIVE_READING_H
#define BENCH_ARCHIVE_READING_H

double open_and_seek_hour(void);
double open_and_seek_six_minutes(void);

void remove_recordings(void);

#endif
