import Database

extension DatabasePool {
    /// SQLite's log still has deleted rows as they were. If it is busy now, a later call or closing it empties it.
    func dropDeletedRows() async { try? await settle(shrinking: true) }
}
