import Foundation
import HTTPBody

/// Parses `multipart/form-data` (RFC 7578) as it arrives.
///
/// libmicrohttpd's own parser is not used, because it needs quoted names, and `boundary` as the last parameter.
final class MultipartParser: FormParser {
    private enum Stage { case preamble, afterDelimiter, headers, content, epilogue }

    private static let maxHeaderBytes = 32_000
    private static let lineEnd = Array("\r\n".utf8)

    private var delimiter: [UInt8]
    /// The form's own delimiter and the part's name, while the files of a `multipart/mixed` part are read.
    private var outer: (delimiter: [UInt8], name: String)?
    private var stage = Stage.preamble
    /// The bytes not yet parsed. The first delimiter needs no line end before it, so one is supplied.
    private var pending = MultipartParser.lineEnd
    private var pieces: [FormPiece] = []
    private var hasInput = false

    init?(contentType: HeaderValue) {
        guard let delimiter = Self.delimiter(of: contentType) else { return nil }
        self.delimiter = delimiter
    }

    func parse(_ bytes: UnsafeRawBufferPointer) throws(RequestBody.Failure) -> [FormPiece] {
        hasInput = hasInput || !bytes.isEmpty
        pending += bytes
        var rest = pending[...]
        while try advance(&rest) {}
        pending = Array(rest)
        return exchange(&pieces, with: [])
    }

    func finish() throws(RequestBody.Failure) -> [FormPiece] {
        guard stage == .epilogue || !hasInput else { throw .malformedForm }
        return []
    }

    private static func delimiter(of type: HeaderValue) -> [UInt8]? {
        type.parameters["boundary"].flatMap { (1...200).contains($0.utf8.count) ? lineEnd + "--\($0)".utf8 : nil }
    }

    /// Parses the start of `rest`, and removes it. Returns false when it needs more bytes.
    private func advance(_ rest: inout ArraySlice<UInt8>) throws(RequestBody.Failure) -> Bool {
        switch stage {
        case .preamble, .content:
            let found = rest.start(of: delimiter)
            // The last bytes may be the start of a delimiter.
            let end = found ?? max(rest.endIndex - delimiter.count + 1, rest.startIndex)
            if stage == .content, end > rest.startIndex { pieces.append(.bytes(Array(rest[..<end]))) }
            rest = rest[end...]
            guard found != nil else { return false }
            (rest, stage) = (rest.dropFirst(delimiter.count), .afterDelimiter)
        case .afterDelimiter:
            rest = rest.drop { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
            guard rest.count >= 2 else { return false }
            if rest.starts(with: "--".utf8) {
                (stage, delimiter) = (outer == nil ? .epilogue : .preamble, outer?.delimiter ?? delimiter)
                outer = nil
            } else {
                guard rest.starts(with: Self.lineEnd) else { throw .malformedForm }
                stage = .headers
            }
        case .headers:
            guard let end = rest.prefix(Self.maxHeaderBytes).start(of: Self.lineEnd + Self.lineEnd) else {
                guard rest.count < Self.maxHeaderBytes else { throw .malformedForm }
                return false
            }
            try beginPart(headers: String(decoding: rest[..<end], as: UTF8.self))
            // A nested delimiter may use the headers' last line end.
            rest = rest[end...].dropFirst(stage == .content ? 4 : 2)
        case .epilogue:
            rest = []
            return false
        }
        return true
    }

    private func beginPart(headers: String) throws(RequestBody.Failure) {
        var values: [String: HeaderValue] = [:]
        for line in headers.components(separatedBy: "\r\n") {
            let halves = line.split(separator: ":", maxSplits: 1)
            if halves.count == 2 { values[halves[0].lowercased()] = HeaderValue(String(halves[1])) }
        }
        let disposition = values["content-disposition"]
        guard let name = outer?.name ?? disposition?.parameters["name"] else { throw .malformedForm }
        // curl sends `-F photo=@a.jpg,b.jpg` in this way.
        if let type = values["content-type"], type.token == "multipart/mixed" {
            guard outer == nil, let inner = Self.delimiter(of: type) else { throw .malformedForm }
            outer = (delimiter, name)
            (delimiter, stage) = (inner, .preamble)
        } else {
            pieces.append(.part(name: name, fileName: disposition?.fileName))
            stage = .content
        }
    }
}

extension ArraySlice<UInt8> {
    /// The index at which `pattern` first occurs. It uses `memchr`, because every byte of a photo passes through here.
    fileprivate func start(of pattern: [UInt8]) -> Int? {
        withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress else { return nil }
            var offset = 0
            while case let room = bytes.count - pattern.count + 1 - offset, room > 0,
                let match = memchr(base + offset, Int32(pattern[0]), room)
            {
                offset = UnsafeRawPointer(match) - base
                if memcmp(match, pattern, pattern.count) == 0 { return startIndex + offset }
                offset += 1
            }
            return nil
        }
    }
}
