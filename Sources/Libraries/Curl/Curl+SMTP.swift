import CCurl

public struct SMTPServer: Sendable {
    /// The server's URL, which starts with `smtp://` or `smtps://`.
    public var url: String
    /// Whether `smtp://` must be upgraded with STARTTLS. If not, it never is. Certificates are always verified.
    public var requiresTLS: Bool
    /// A file of CA certificates to trust instead of the system's.
    public var authorityFile: String?
    public var login: (user: String, password: String)?

    public init(url: String, requiresTLS: Bool) { (self.url, self.requiresTLS) = (url, requiresTLS) }
}

/// One part of a `multipart/mixed` message.
public enum MIMEPart: Sendable {
    case text(String)
    /// An attachment, which is read from disk as it is sent.
    case file(path: String, mediaType: String, headers: [String])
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

            try transfer.converse(with: server, timeout: timeout)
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
    fileprivate func converse(with server: SMTPServer, timeout: Duration) throws {
        try prepare(for: server)
        var lastReply = ""
        // Skip 221, which is only the reply to QUIT.
        onReplyLine = { if !$0.hasPrefix("221") { lastReply = $0 } }
        do {
            try perform(server.url, protocols: "smtp,smtps", timeout: timeout)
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
