import Database
import TrigpointAPI
import TrigpointCommon

/// A selection of reports that is about to go to a client, with whose work it holds.
package struct ClientSelection: Sendable {
    package let filter: ReportFilter
    /// Nil if the selection is one job or the whole project.
    package let clients: [String]?
}

extension JobQueries {
    func jobs(ofClient name: String, in access: ProjectAccess) throws -> [(key: JobKey, client: String)] {
        let wanted = try name.validLine(Parameter.client.name, maxLength: TextLimit.title).searchKey
        return try jobsWithClients(in: access).filter { $0.client.searchKey == wanted }
    }

    /// Reads a search for a client's whole name as a choice of that client. As a search, it would also find another
    /// client's reports whose notes have the name.
    func selection(_ given: ReportFilter, in access: ProjectAccess) throws -> ClientSelection {
        var filter = given
        guard access.project.has(.jobs), filter.job == nil, filter != ReportFilter() else {
            return ClientSelection(filter: filter, clients: nil)
        }
        if filter.client == nil, let name = filter.search, let job = try jobs(ofClient: name, in: access).first {
            (filter.client, filter.search) = (job.client, nil)
        }
        if let name = filter.client {
            return ClientSelection(
                filter: filter, clients: try jobs(ofClient: name, in: access).prefix(1).map(\.client))
        }
        let matches = try db.search.condition(for: filter, in: access)
        let named = try filter.search.map { try keys(named: $0.searchKey, in: access) } ?? []
        let clients: [String] = try db.values(
            """
            SELECT DISTINCT client FROM site_jobs WHERE \(access.visibleJobs) AND client <> '' AND (key IN \(list: named)
                OR key IN (SELECT job_key FROM reports WHERE \(matches))) ORDER BY client
            """)
        return ClientSelection(filter: filter, clients: clients)
    }

    /// A condition that leaves out the jobs of all clients but these.
    func excludingOthers(than clients: [String], in access: ProjectAccess) throws -> ReportCondition {
        let known = Set(clients.map(\.searchKey))
        let others = try jobsWithClients(in: access).filter { !known.contains($0.client.searchKey) }
        return .not(.oneOf(.job, others.map(\.key.databaseValue)))
    }

    private func jobsWithClients(in access: ProjectAccess) throws -> [(key: JobKey, client: String)] {
        try db.rows("SELECT key, client FROM site_jobs WHERE \(access.visibleJobs) AND client <> ''") {
            try ($0["key"], $0["client"])
        }
    }
}

extension SiteJobs {
    package func selection(_ filter: ReportFilter, in slug: String, as caller: Caller) async throws -> ClientSelection {
        try await store.read {
            try $0.siteJobs.selection(filter, in: $0.projects.find(slug, for: caller, needing: .viewer))
        }
    }
}
