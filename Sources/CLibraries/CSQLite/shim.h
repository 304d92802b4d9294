#include <sqlite3.h>

// Counting takes a lock that all connections share, at every allocation. It does nothing once SQLite is in use.
static inline void sqlite_stop_counting_memory(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
