import CCurl
import SystemSupport

extension Curl {
    /// Saves a public file, following redirects. The URL must be the program's own, not a user's.
    ///
    /// - Parameter proxy: Empty for none.
    public func download(
        _ url: String, to file: File, proxy: String, onProgress: @escaping @Sendable (_ bytes: Int) -> Void
    ) async throws {
        try await run { transfer in
            (transfer.destination, transfer.proxy, transfer.onProgress) = (file, proxy, onProgress)
            try transfer.set(CURLOPT_FOLLOWLOCATION, 1)
            try transfer.set(CURLOPT_USERAGENT, "Trigpoint")
            try transfer.set(CURLOPT_CONNECTTIMEOUT, .seconds(10))
            try transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1)
            try transfer.set(CURLOPT_LOW_SPEED_TIME, .seconds(300))
            try transfer.perform(url, protocols: "http,https", timeout: .zero)
            let status = transfer_status(transfer.handle)
            guard status == 200 else { throw CurlError.status(status) }
        }
    }
}
