import Database

extension DatabasePool {
    /// Empties SQLite's write-ahead log, which still holds deleted rows. If it is busy, a later call or closing does
    /// so.
    func dropDeletedRows() async { try? await checkpoint(shrinking: true) }
}
