import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// A report can hold a megabyte, so a list of them is weighed before it is read.
extension ReportQueries {
    /// The limit for reports that must all be in memory at once.
    private static let maxBytesAtOnce = 8 * PageRequest.maxBytes
    private static let keysWeighedAtOnce = 128

    /// Returns the request with a lower limit if its reports would pass a page's size.
    ///
    /// - Parameter keys: The reports that have been found for the page, in its order.
    package func fit(_ page: PageRequest, to keys: [ReportKey]) throws -> PageRequest {
        var (found, rest) = ([Int](), keys.prefix(page.limit))
        while !rest.isEmpty, keys.count > 1, found.reduce(0, +) <= PageRequest.maxBytes {
            found += try sizes(of: Array(rest.prefix(Self.keysWeighedAtOnce)))
            rest = rest.dropFirst(Self.keysWeighedAtOnce)
        }
        return page.fitting(found)
    }

    /// Returns as many of the first reports as fit a page, for a list that has no further pages.
    package func first(withKeys keys: [ReportKey], in access: ProjectAccess) throws -> [Report] {
        let page = try fit(PageRequest(limit: PageRequest.limits.upperBound), to: keys)
        return try list(withKeys: Array(keys.prefix(page.limit)), in: access)
    }

    /// Splits reports into runs that each fit a page.
    package func batches(of keys: [ReportKey], isBrief: Bool = false) throws -> [[ReportKey]] {
        var (batches, room) = ([[ReportKey]](), 0)
        for (key, size) in zip(keys, try sizes(of: keys, isBrief: isBrief)) {
            if size > room {
                batches.append([])
                room = PageRequest.maxBytes
            }
            batches[batches.count - 1].append(key)
            room -= size
        }
        return batches
    }

    /// Returns all the reports, without their fields, for a list that shows none.
    func listWithoutFields(withKeys keys: [ReportKey], in access: ProjectAccess) throws -> [Report] {
        try batches(of: keys).flatMap { batch in
            try list(withKeys: batch, in: access).map { report in
                var report = report
                report.properties.fields = [:]
                return report
            }
        }
    }

    /// Returns all the matching reports, or throws if they are too large to hold at once. The condition must include a
    /// visibility condition, and limit their number.
    package func all(where condition: SQL, in access: ProjectAccess, order: ReportOrder = .newestFirst) throws
        -> [Report]
    {
        let keys: [ReportKey] = try db.values("SELECT key FROM reports WHERE \(condition) ORDER BY \(order.columns)")
        guard try sizes(of: keys).reduce(0, +) <= Self.maxBytesAtOnce else {
            throw Problem.limitReached(
                "These reports hold more than \(Self.maxBytesAtOnce.asByteCount) of text. Choose fewer at a time.")
        }
        return try list(withKeys: keys, in: access)
    }

    /// Returns about how many bytes of JSON each report makes.
    private func sizes(of keys: [ReportKey], isBrief: Bool = false) throws -> [Int] {
        let photos: SQL = """
            SELECT CAST(SUM(500 + \(db.bytes(in: "capture_record", "signed_record", "marks"))) AS BIGINT)
            FROM photos LEFT JOIN annotations ON photo_id = photos.id WHERE report_key = reports.key
            """
        var found: [ReportKey: Int] = [:]
        try db.forEachRow(
            """
            SELECT key, \(db.bytes(in: "title", "description", "fields")) + COALESCE((\(isBrief ? "0" : photos)), 0) AS size
            FROM reports WHERE key IN \(list: keys)
            """
        ) { row in
            let (key, size): (ReportKey, Int) = try (row["key"], row["size"])
            found[key] = size
        }
        return keys.map { PageRequest.roundedSize(found[$0, default: 0]) }
    }
}
