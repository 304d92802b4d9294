import CCurl

extension Curl {
    /// Fetches a URL, and returns the body of a 200 response. It connects to any address, so the URL must be the
    /// operator's own.
    public func get(_ url: String, userAgent: String, maxBytes: Int, timeout: Duration) async throws -> [UInt8] {
        try await run { transfer in
            transfer.maxBodyBytes = maxBytes
            try transfer.set(CURLOPT_USERAGENT, userAgent)
            try transfer.perform(url, protocols: "http,https", timeout: timeout)
            let status = transfer_status(transfer.handle)
            guard status == 200 else { throw CurlError.status(status) }
            guard transfer.body.count <= maxBytes else { throw CurlError.answerTooLarge }
            return transfer.body
        }
    }

    /// Posts the body, and returns the response's status and the start of its body.
    ///
    /// - Parameter mayConnect: Decides whether to connect to a numeric address, however the URL named it.
    public func post(
        _ body: [UInt8], to url: String, headers: [String], timeout: Duration,
        mayConnect: @escaping @Sendable (_ address: String) -> Bool
    ) async throws -> (status: Int, body: [UInt8]) {
        try await run { transfer in
            transfer.mayConnect = mayConnect
            try transfer.post(body)
            try transfer.set(CURLOPT_HTTPHEADER, headers + ["Expect:"])
            try transfer.perform(url, protocols: "http,https", timeout: timeout)
            return (transfer_status(transfer.handle), transfer.body)
        }
    }
}
