import Formats
import TrigpointAPI
import TrigpointCommon

/// The form in a request's body. Android URL-encodes it as usual, but iOS leaves much of it unencoded.
struct EGNSS4ALLForm: Sendable {
    /// Whether the request has an `Authorization` header. Only Android sends one, and it is the same for everyone.
    let isAndroid: Bool
    private var values: [String: [UInt8]] = [:]

    init(_ body: [UInt8], isAndroid: Bool) {
        self.isAndroid = isAndroid
        var (rest, raw) = (body[...], [String: ArraySlice<UInt8>]())
        while let mark = rest.firstIndex(of: UInt8(ascii: "=")), raw.count < 100 {
            let (name, tail) = (String(decoding: rest[..<mark].prefix(100), as: UTF8.self), rest[(mark + 1)...])
            let isVerbatim =
                name == "photo" && tail.first == UInt8(ascii: "{")
                || name == "note" && raw["status"]?.contains(UInt8(ascii: " ")) == true
            if isVerbatim {
                values[name] = Array(tail)
                break
            }
            let value = tail.prefix { $0 != UInt8(ascii: "&") }
            (raw[name], rest) = (value, tail.dropFirst(value.count + 1))
        }
        // In these cases a plus cannot be literal, so it stands for a space.
        let plusIsSpace =
            isAndroid || raw["photo"] != nil
            || ["status", "start"].contains { raw[$0]?.contains(UInt8(ascii: "+")) == true }
        for (name, value) in raw { values[name] = Self.decoding(value, plusIsSpace: plusIsSpace) }
    }

    subscript(name: String) -> String? { values[name].map { String(decoding: $0, as: UTF8.self) } }

    func required<Value: ParameterValue>(_ name: String, as type: Value.Type = Value.self) throws(Problem) -> Value {
        guard let value = self[name].flatMap({ Value($0) }) else {
            throw .invalid(name, "must be \(Value.expectation)")
        }
        return value
    }

    func json<Value: Decodable>(_ name: String, limits: Limits) throws -> Value {
        try Value(json: values[name] ?? [], limits: limits)
    }

    /// Parses a time. Android sends UTC. iOS sends local time, which is assumed to be in the project's time zone.
    func time(_ text: String?, called name: String, in project: some ProjectDetails) throws(Problem) -> Timestamp {
        switch try? ParsedTime(text ?? "") {
        case .moment(let moment): return moment
        case .local(let clock): return clock.moment(at: isAndroid ? .utc : project.zone.offset(whenClocksShow: clock))
        case nil: throw .invalid(name, "must be a time such as 2026-05-31 14:30:00")
        }
    }

    func text(of time: Timestamp, in project: some ProjectDetails) -> JSON {
        .string(
            (isAndroid ? LocalTime(time, at: .utc) : project.zone.localTime(at: time)).description.replacing(
                "T", with: " "))
    }

    /// Decodes percent escapes. A percent sign that starts no valid escape is kept as it is.
    private static func decoding(_ text: ArraySlice<UInt8>, plusIsSpace: Bool) -> [UInt8] {
        func digit(_ index: Int) -> UInt8? {
            index < text.endIndex ? Character(Unicode.Scalar(text[index])).hexDigitValue.map(UInt8.init) : nil
        }
        var (bytes, index) = ([UInt8](), text.startIndex)
        while index < text.endIndex {
            if text[index] == UInt8(ascii: "%"), let high = digit(index + 1), let low = digit(index + 2) {
                bytes.append(high << 4 | low)
                index += 3
            } else {
                bytes.append(plusIsSpace && text[index] == UInt8(ascii: "+") ? UInt8(ascii: " ") : text[index])
                index += 1
            }
        }
        return bytes
    }
}
