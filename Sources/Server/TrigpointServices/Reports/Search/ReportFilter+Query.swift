import Foundation
import TrigpointAPI

extension ReportFilter {
    /// Reads a filter from a request's query. It ignores other parameters, and blank values.
    package init(query: [String: String]) throws(Problem) {
        try self.init(
            bbox: query.value(of: .bbox), search: query.value(of: .search), author: query.value(of: .author),
            from: query.value(of: .from), to: query.value(of: .to), located: query.value(of: .located))
        (status, form) = try (query.value(of: .status), query.value(of: .contentType))
        (task, job, isOpen) = try (query.value(of: .task), query.value(of: .siteJob), query.value(of: .open))
        (createdFrom, createdTo) = try (query.value(of: .createdFrom), query.value(of: .createdTo))
        (ward, crew, reference) = try (query.value(of: .ward), query.value(of: .sentTo), query.value(of: .reference))
        (awaitsRelease, dueBefore) = try (query.value(of: .awaitsRelease), query.value(of: .dueBefore))
        (isHidden, client) = try (query.value(of: .hidden), query.value(of: .client))
        fields = try FieldFilter.all(in: query)
    }

    /// Reads a filter that decides what outsiders see. A part that it would ignore is refused, because a typing error
    /// would otherwise select more reports than were meant.
    init(queryString text: String, as name: String) throws(Problem) {
        var query: [String: String] = [:]
        for pair in try text.validLine(name, maxLength: 4000).trimmingPrefix("?").split(separator: "&") {
            let parts = pair.split(separator: "=", maxSplits: 1).map {
                String($0).replacing("+", with: " ").removingPercentEncoding
            }
            guard parts.count == 2, let key = parts[0], let value = parts[1], !FieldValue.text(value).isBlank,
                query.updateValue(value, forKey: key) == nil
            else { throw .invalid(name, "must give each name once and with a value, unlike \(String(pair).quoted)") }
        }
        try self.init(query: query)
        let known = Set(arguments.filter { $0.text != nil }.map(\.name))
        if let unknown = query.keys.sorted().first(where: { !known.contains($0) }) {
            throw .invalid(name, "must hold only filters of the reports list, not \(unknown.quoted)")
        }
    }

    package var queryString: String { String(("/" as PathTemplate).filled(with: arguments).dropFirst(2)) }
}
