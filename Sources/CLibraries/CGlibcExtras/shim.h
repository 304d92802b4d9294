// Parts of glibc that Swift's Glibc module leaves out.

#include <malloc.h>
#include <spawn.h>
#include <sys/timex.h>

/// Makes a child close every descriptor from `from` up. In glibc since 2.34, but declared only under _GNU_SOURCE.
int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *actions, int from);
