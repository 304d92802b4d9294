import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// An HTTP response, which need not have come from Trigpoint.
struct Reply: Sendable {
    let server: URL
    let response: HTTPURLResponse
    let body: Data

    var status: Int { response.statusCode }
    var mediaType: String? { response.mimeType }
    var problem: Problem? {
        // A reply to HEAD has no body to name the problem. HEAD changes nothing, so it is safe to assume an overload.
        if status == 503, body.isEmpty, mediaType == Problem.mediaType { return .overloaded }
        return status >= 400 ? try? JSONDecoder().decode(Problem.self, from: body) : nil
    }

    /// The delay in an error's `Retry-After` header, which RFC 9110 allows to be a number of seconds or a date.
    var retryAfter: Duration? {
        guard status >= 400, let text = header("Retry-After") else { return nil }
        if let seconds = UInt32(text) { return .seconds(seconds) }
        guard let date = Self.httpDate(text) else { return nil }
        // Compare with the server's clock if it sent `Date`, because a phone's may be hours out.
        return .seconds(max(0, date.timeIntervalSince(header("Date").flatMap(Self.httpDate) ?? Date())))
    }

    func header(_ name: String) -> String? { response.value(forHTTPHeaderField: name) }

    @discardableResult
    func expecting(_ statuses: [Int]) throws -> Reply {
        if statuses.contains(status) { return self }
        if let problem { throw problem }
        throw unexpected()
    }

    func decoded<Value: Decodable>() throws -> Value {
        guard let value = try? JSONDecoder().decode(Value.self, from: body) else { throw unexpected() }
        return value
    }

    func unexpected(_ reason: String? = nil) -> ClientError {
        let redirect = (300..<400).contains(status) ? header("Location").map { "a redirect to \($0)" } : nil
        return .unexpectedReply(server: server, status: status, reason: reason ?? redirect ?? mediaType ?? "no content")
    }

    private static func httpDate(_ text: String) -> Date? {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
        return formatter.date(from: text)
    }
}
