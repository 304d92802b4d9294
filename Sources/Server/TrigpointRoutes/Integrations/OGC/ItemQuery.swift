import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon

/// The OGC query parameters, converted to a page request and a report filter.
struct ItemQuery: Sendable {
    let page: PageRequest
    private(set) var filter = ReportFilter()

    init(_ context: APIContext) throws(Problem) {
        // The standard says that a limit that is too high is clamped, not rejected.
        page = try PageRequest(
            limit: context.query(.limit).map { min($0, PageRequest.limits.upperBound) }, cursor: context.query(.cursor))
        filter.status = try context.query(.status)
        if let text = context.request.query["bbox"] { filter.bbox = try Self.box(text) }
        if let text = context.request.query["datetime"] {
            (filter.createdFrom, filter.createdTo) = try Self.period(text)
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
    private static func period(_ text: String) throws(Problem) -> (Timestamp?, Timestamp?) {
        let problem = Problem.invalid(
            "datetime", "must be a time such as 2026-05-31T14:30:00Z, or start/end with .. for an open end")
        func span(_ part: Substring) throws(Problem) -> ClosedRange<Timestamp>? {
            if part.isEmpty || part == ".." { return nil }
            if let day = Timestamp(part + "T00:00:00Z") { return day...day + (.days(1) - .milliseconds(1)) }
            // An unescaped plus arrives as a space, and GDAL leaves out the zone.
            let time = String(part.prefix(11) + part.dropFirst(11).replacing(" ", with: "+"))
            guard let moment = Timestamp(time) ?? Timestamp(time + "Z") else { throw problem }
            return moment...moment + .milliseconds(part.contains(".") ? 0 : 999)
        }
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        guard parts.count <= 2 else { throw problem }
        let (start, end) = try (span(parts[0])?.lowerBound, span(parts[parts.count - 1])?.upperBound)
        guard let first = start ?? end, first <= end ?? first else { throw problem }
        return (start, end)
    }
}
