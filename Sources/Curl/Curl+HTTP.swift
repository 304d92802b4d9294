import CCurl

extension Curl {
    /// Returns the response's status.
    ///
    /// - Parameter mayConnect: Judges the numeric address that is about to be connected to, however the URL named it.
    public func post(
        _ body: String, to url: String, headers: [String], timeout: Duration,
        mayConnect: @escaping @Sendable (_ address: String) -> Bool
    ) async throws -> Int {
        try await run { transfer in
            transfer.mayConnect = mayConnect
            try transfer.set(CURLOPT_POSTFIELDSIZE, body.utf8.count)
            try transfer.set(CURLOPT_COPYPOSTFIELDS, body)
            try transfer.set(CURLOPT_HTTPHEADER, headers + ["Expect:"])
            try transfer.perform(url, protocols: "http,https", timeout: timeout)
            return transfer_status(transfer.handle)
        }
    }
}
