#include <sqlite3.h>

// Turns off SQLite's memory statistics, which take a global lock at every allocation. It has no effect once SQLite is
// in use.
static inline void sqlite_stop_counting_memory(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
