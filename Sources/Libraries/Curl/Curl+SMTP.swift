import CCurl
import Foundation
import SystemSupport

public struct SMTPServer: Sendable {
    /// The server's URL, which starts with `smtp://` or `smtps://`.
    public var url: String
    /// Whether `smtp://` must be upgraded with STARTTLS. If not, it never is. Certificates are always verified.
    public var requiresTLS: Bool
    /// A file of CA certificates to trust instead of the system's.
    public var authorityFile: String?
    public var login: (user: String, password: String)?
    /// The name to give in EHLO, unless the URL's path has one. libcurl's default is the host's name with no domain.
    public var clientName: String?

    public init(url: String, requiresTLS: Bool) { (self.url, self.requiresTLS) = (url, requiresTLS) }

    fileprivate var urlWithClientName: String {
        guard let clientName, var parts = URLComponents(string: url), parts.path.count <= 1 else { return url }
        parts.path = "/" + clientName
        return parts.string ?? url
    }
}

/// One part of a `multipart/mixed` message.
public enum MIMEPart: Sendable {
    case text(String)
    /// An attachment, which is read from disk as it is sent.
    case file(path: String, mediaType: String, headers: [String])

    /// The least that the part takes in a message. Base64 puts 57 bytes on a line of 78.
    fileprivate var leastEncodedBytes: Int {
        switch self {
        case .text(let text): text.utf8.count
        case .file(let path, _, _): (FileSystem.size(of: path) ?? 0) / 57 * 78
        }
    }
}

extension Curl {
    /// Sends one message to one recipient. Headers are sent as given, so they must already be encoded and folded.
    public func sendMail(
        headers: [String], parts: [MIMEPart], from sender: String, to recipient: String, through server: SMTPServer,
        timeout: Duration
    ) async throws {
        try await run { transfer in
            guard let mime = curl_mime_init(transfer.handle) else { throw CurlError.outOfMemory }
            defer { curl_mime_free(mime) }
            for part in parts { try transfer.add(part, to: mime) }
            try transfer.set(CURLOPT_MIMEPOST, pointer: UnsafeRawPointer(mime))
            try transfer.set(CURLOPT_HTTPHEADER, headers)
            try transfer.set(CURLOPT_MAIL_FROM, "<\(sender)>")
            try transfer.set(CURLOPT_MAIL_RCPT, ["<\(recipient)>"])

            let size = parts.map(\.leastEncodedBytes).reduce(0, +)
            try transfer.converse(with: server, toSend: size, timeout: timeout)
        }
    }

    /// Connects and signs in, and sends no mail.
    public func testConnection(_ server: SMTPServer, timeout: Duration) async throws {
        try await run { transfer in
            try transfer.set(CURLOPT_CUSTOMREQUEST, "NOOP")
            try transfer.converse(with: server, timeout: timeout)
        }
    }
}

extension Transfer {
    fileprivate func converse(with server: SMTPServer, toSend size: Int = 0, timeout: Duration) throws {
        try prepare(for: server)
        var lastReply = ""
        onReplyLine = { line in
            // Skip 221, which is only the reply to QUIT.
            if !line.hasPrefix("221") { lastReply = line }
            // libcurl ignores the limit in the reply to EHLO (RFC 1870), where 0 means none.
            if let limit = line.uppercased().wholeMatch(of: /250[- ]SIZE +(\d+)/).flatMap({ Int($0.1) }), limit > 0,
                size > limit
            {
                throw CurlError.overSizeLimit(limit)
            }
        }
        do {
            try perform(server.urlWithClientName, protocols: "smtp,smtps", timeout: timeout)
        } catch is CurlError where lastReply.hasPrefix("4") || lastReply.hasPrefix("5") {
            throw CurlError.refused(reply: lastReply)
        }
    }

    private func prepare(for server: SMTPServer) throws {
        try set(CURLOPT_CONNECTTIMEOUT, .seconds(20))
        try set(CURLOPT_SERVER_RESPONSE_TIMEOUT, .seconds(120))
        if server.requiresTLS { try set(CURLOPT_USE_SSL, transfer_always_tls) }
        if let file = server.authorityFile {
            try set(CURLOPT_CAINFO, file)
            try set(CURLOPT_CAPATH, pointer: nil)
        }
        if let (user, password) = server.login {
            try set(CURLOPT_USERNAME, user)
            try set(CURLOPT_PASSWORD, password)
        }
    }

    fileprivate func add(_ content: MIMEPart, to mime: OpaquePointer) throws {
        guard let part = curl_mime_addpart(mime) else { throw CurlError.outOfMemory }
        switch content {
        case .text(let text):
            let lines = text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            let canonical = String(decoding: Array(lines.joined(separator: "\r\n".utf8)), as: UTF8.self)
            try curl_mime_data(part, canonical, canonical.utf8.count).check()
            try curl_mime_type(part, "text/plain; charset=utf-8").check()
            try curl_mime_encoder(part, "quoted-printable").check()
        case .file(let path, let mediaType, let headers):
            try curl_mime_filedata(part, path).check()
            try curl_mime_type(part, mediaType).check()
            try curl_mime_encoder(part, "base64").check()
            try curl_mime_headers(part, list(headers), 0).check()
        }
    }
}
