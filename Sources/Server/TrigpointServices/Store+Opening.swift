import TrigpointAPI
import TrigpointStore

extension Store {
    /// Opens a store, creating or upgrading it if necessary. This blocks the thread.
    ///
    /// - Parameter towns: The gazetteer, which is loaded only if an upgrade rounds positions.
    package init(
        _ location: StoreLocation, evenIfMoved: Bool = false, reserveBytes: Int = 0,
        towns: LazyGazetteer = LazyGazetteer(), clock: @escaping @Sendable () -> Timestamp = { .now }
    ) throws {
        try self.init(location, evenIfMoved: evenIfMoved, reserveBytes: reserveBytes, clock: clock) { db in
            try db.search.indexWaitingReports() || ProjectUpgrade.advance(in: db, towns: towns.load, at: clock())
        }
    }
}
