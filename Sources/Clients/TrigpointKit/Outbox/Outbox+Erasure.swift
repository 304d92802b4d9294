import Database

extension Outbox {
    /// The most ids that the server accepts in one request.
    private static let idsAtOnce = 1000

    /// Forgets the sent items of the client's server and user whose reports have been erased there since. Those of a
    /// project that the server does not have stay, because a deleted project can be restored.
    ///
    /// - Returns: Their ids.
    @discardableResult
    public func removeErased(using client: Client) async throws -> [Report.ID] {
        let user = try await client.currentUser().id
        let sent = try await items().filter {
            $0.state == .sent && $0.destination.server == client.server && $0.destination.user == user
        }
        var erased: [Report.ID] = []
        for (project, items) in Dictionary(grouping: sent, by: \.destination.project) {
            for start in stride(from: 0, to: items.count, by: Self.idsAtOnce) {
                let asked = ReportIDs(ids: items[start...].prefix(Self.idsAtOnce).map(\.id))
                do {
                    erased += try await client.call(API.erasedReports, Argument(.project, project), body: asked).ids
                } catch let problem as Problem where problem.code == .notFound {
                    break
                }
            }
        }
        for id in erased { try await remove(id) }
        if !erased.isEmpty { await database.dropDeletedRows() }
        return erased
    }
}
