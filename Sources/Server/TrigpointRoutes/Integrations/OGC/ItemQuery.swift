import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon

/// The OGC query parameters, converted to a page request and a report filter.
struct ItemQuery: Sendable {
    let page: PageRequest
    private(set) var filter = ReportFilter()
    /// Whether QGIS is opening the layer. It ignores the schema, guesses the types of the columns and the geometry from
    /// `items?limit=10`, and discards those items. When it loads items to show, it always says `no-cache`.
    let isForGuessingTypes: Bool

    init(_ context: APIContext) throws(Problem) {
        let (headers, query) = (context.request.headers, context.request.query)
        let isQGIS = headers["User-Agent"]?.contains("QGIS/") == true
        isForGuessingTypes =
            isQGIS && query["limit"] == "10" && Set(query.keys).isSubset(of: ["limit", "f", "status"])
            && !(headers.items(of: "Cache-Control") + headers.items(of: "Pragma")).contains("no-cache")
        // The standard says that a limit that is too high is clamped, not rejected.
        page = try PageRequest(
            limit: context.query(.limit).map { min($0, PageRequest.limits.upperBound) }, cursor: context.query(.cursor))
        filter.status = try context.query(.status)
        if let text = context.request.query["bbox"] { filter.bbox = try Self.box(text) }
        if let text = context.request.query["datetime"] {
            (filter.createdFrom, filter.createdTo) = try Self.period(text, hasWholeDays: !isQGIS)
        }
    }

    /// Parses `bbox`. Heights are ignored, and latitudes are clamped at the poles.
    private static func box(_ text: String) throws(Problem) -> BoundingBox {
        let parts = text.split(separator: ",", omittingEmptySubsequences: false)
        let edges = parts.compactMap { Double($0) }.filter(\.isFinite)
        let middle = edges.count / 2
        guard [4, 6].contains(parts.count), edges.count == parts.count,
            let box = BoundingBox(
                west: edges[0], south: max(edges[1], -90), east: edges[middle], north: min(edges[middle + 1], 90))
        else { throw .invalid("bbox", "must be \(BoundingBox.expectation)") }
        return box
    }

    /// Parses `datetime`. A date means the whole day in UTC, and a time without a fraction means its whole second.
    ///
    /// - Parameter hasWholeDays: False for QGIS, which sends `< '2026-05-31'` as an end, and means that day's start.
    private static func period(_ text: String, hasWholeDays: Bool) throws(Problem) -> (Timestamp?, Timestamp?) {
        let problem = Problem.invalid(
            "datetime", "must be a time such as 2026-05-31T14:30:00Z, or start/end with .. for an open end")
        func span(_ given: Substring) throws(Problem) -> ClosedRange<Timestamp>? {
            if given.isEmpty || given == ".." { return nil }
            // QGIS writes an open start as the year 0000, which `Timestamp` does not have.
            let part = given.hasPrefix("0000-01-01") ? "0001\(given.dropFirst(4))" : String(given)
            if let day = Timestamp(part + "T00:00:00Z") {
                return day...day + (hasWholeDays ? .days(1) - .milliseconds(1) : .zero)
            }
            // An unescaped plus arrives as a space, GDAL leaves out the zone, and QGIS may leave out the seconds.
            var time = String(part.prefix(11) + part.dropFirst(11).replacing(" ", with: "+"))
            // GDAL 3.6 writes a day's start as `2026-05-31T`.
            if time.hasSuffix("T") { time += "00:00:00.000" }
            if time.count >= 16, time.dropFirst(16).first != ":" {
                time = "\(time.prefix(16)):00\(time.dropFirst(16))"
            }
            guard let moment = Timestamp(time) ?? Timestamp(time + "Z") else { throw problem }
            return moment...moment + .milliseconds(time.contains(".") ? 0 : 999)
        }
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count <= 2 else { throw problem }
        let (start, end) = try (span(parts[0])?.lowerBound, span(parts[parts.count - 1])?.upperBound)
        guard let first = start ?? end, first <= end ?? first else { throw problem }
        return (start, end)
    }
}
