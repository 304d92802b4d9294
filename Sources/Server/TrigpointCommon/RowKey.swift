import TrigpointAPI

/// A row's integer key in this database. It is small and fast to join on, but unlike an id it differs between servers.
package struct RowKey<Subject>: Hashable, Comparable, Sendable, CustomStringConvertible {
    package let number: Int64

    package init(_ number: Int64) { self.number = number }

    package var description: String { String(number) }

    package static func < (left: Self, right: Self) -> Bool { left.number < right.number }
}

package typealias ProjectKey = RowKey<Project>
package typealias ReportKey = RowKey<Report>
package typealias TaskKey = RowKey<FieldTask>
package typealias JobKey = RowKey<SiteJob>

/// A key is encoded as a plain number, which is how stored job payloads hold it.
extension RowKey: Codable {
    package init(from decoder: any Decoder) throws { number = try Int64(from: decoder) }

    package func encode(to encoder: any Encoder) throws { try number.encode(to: encoder) }
}
