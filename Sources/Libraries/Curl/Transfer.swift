import CCurl
import Foundation
import SystemSupport

/// One use of an easy handle, which owns the memory that the handle points to. It is made, used once and freed on one
/// thread.
final class Transfer {
    var handle: UnsafeMutableRawPointer { owner.pointer }
    /// Decides whether to connect to an address. It is called for each resolved address, just before connecting.
    var mayConnect: (_ address: String) -> Bool = { _ in true }
    /// Receives each line of a mail server's replies, or of an HTTP response's headers. Throwing ends the transfer.
    var onReplyLine: (String) throws -> Void = { _ in }

    /// The most bytes of a response's body that are read into memory.
    var maxBodyBytes = 64_000
    private(set) var body: [UInt8] = []
    /// The file that receives the body of a 200 response, whatever its size, instead of `body`.
    var destination: File?
    /// Is told how many bytes have been received.
    var onProgress: (Int) -> Void = { _ in }
    var proxy = ""

    private let cancellation: Cancellation
    private let owner: Handle
    private let keepsConnection: Bool
    private var callbackFailure: (any Error)?
    private var lists: [UnsafeMutablePointer<curl_slist>?] = []
    private var sockets = (opened: 0, denied: 0)

    init(reusing kept: Handle?, cancellation: Cancellation) throws {
        guard let owner = kept ?? Handle() else { throw CurlError.outOfMemory }
        (self.owner, keepsConnection, self.cancellation) = (owner, kept != nil, cancellation)
    }

    deinit {
        curl_easy_reset(handle)
        lists.forEach(curl_slist_free_all)
    }

    func set(_ option: CURLoption, _ number: Int) throws { try transfer_set_number(handle, option, number).check() }
    func set(_ option: CURLoption, _ limit: Duration) throws { try set(option, Int(limit.components.seconds)) }
    /// Sets a text option. libcurl copies the text.
    func set(_ option: CURLoption, _ text: String) throws { try transfer_set_pointer(handle, option, text).check() }

    func set(_ option: CURLoption, pointer: UnsafeRawPointer?) throws {
        try transfer_set_pointer(handle, option, pointer).check()
    }

    func set(_ option: CURLoption, _ lines: [String]) throws { try set(option, pointer: list(lines)) }

    func post(_ bytes: [UInt8]) throws {
        try set(CURLOPT_POSTFIELDSIZE, bytes.count)
        try set(CURLOPT_COPYPOSTFIELDS, pointer: bytes)
    }

    /// Makes a `curl_slist` that is freed with the transfer.
    func list(_ lines: [String]) throws -> UnsafeMutablePointer<curl_slist>? {
        var list: UnsafeMutablePointer<curl_slist>?
        defer { lists.append(list) }
        for line in lines {
            guard let longer = curl_slist_append(list, line) else { throw CurlError.outOfMemory }
            list = longer
        }
        return list
    }

    /// Runs the transfer. Blocks the calling thread.
    func perform(_ url: String, protocols: String, timeout: Duration) throws {
        try set(CURLOPT_URL, url)
        try set(CURLOPT_PROTOCOLS_STR, protocols)
        try set(CURLOPT_PROXY, proxy)
        try set(CURLOPT_TIMEOUT, timeout)
        try set(CURLOPT_NOSIGNAL, 1)
        // These let cancellation interrupt every wait, including those for DNS and for the reply to QUIT.
        try set(CURLOPT_QUICK_EXIT, 1)
        try set(CURLOPT_FORBID_REUSE, keepsConnection ? 0 : 1)
        try installCallbacks()

        let result = curl_easy_perform(handle)
        if result == CURLE_OK || body.count > maxBodyBytes { return }
        if let callbackFailure { throw callbackFailure }
        if cancellation.isRequested { throw CancellationError() }
        if sockets.opened == 0, sockets.denied > 0 { throw CurlError.addressNotAllowed }
        try result.check()
    }

    private func installCallbacks() throws {
        for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA, CURLOPT_OPENSOCKETDATA] {
            try set(option, pointer: Unmanaged.passUnretained(self).toOpaque())
        }
        try set(CURLOPT_NOPROGRESS, 0)
        try transfer_set_progress(handle) { context, _, received, _, _ in
            transfer(at: context)?.onProgress(Int(received))
            return transfer(at: context)?.cancellation.isRequested == false ? 0 : 1
        }.check()
        try transfer_set_reader(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            transfer(at: context)?.keep(UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
        }.check()
        try transfer_set_reader(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            let line = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
            return transfer(at: context)?.accepts(replyLine: line) == true ? count : 0
        }.check()
        try transfer_set_socket_opener(handle) { context, _, peer in
            transfer(at: context)?.openSocket(to: peer) ?? CURL_SOCKET_BAD
        }.check()
    }

    private func accepts(replyLine line: String) -> Bool {
        do { try onReplyLine(line.trimmingCharacters(in: .whitespacesAndNewlines)) } catch { callbackFailure = error }
        return callbackFailure == nil
    }

    private func keep(_ bytes: UnsafeRawBufferPointer) -> Int {
        if let destination, transfer_status(handle) == 200 {
            do { try destination.append(bytes) } catch { callbackFailure = error }
            return callbackFailure == nil ? bytes.count : 0
        }
        body += bytes
        return body.count > maxBodyBytes ? 0 : bytes.count
    }

    private func openSocket(to peer: UnsafePointer<curl_sockaddr>?) -> curl_socket_t {
        var text = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        guard transfer_peer_text(peer, &text, socklen_t(NI_MAXHOST)) == 0,
            mayConnect(String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self))
        else {
            sockets.denied += 1
            return CURL_SOCKET_BAD
        }
        sockets.opened += 1
        return transfer_open_socket(peer)
    }
}

private func transfer(at context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
}

extension CURLcode {
    /// Throws unless the code is `CURLE_OK`. The message names no host, path or credential, so it is safe to show.
    func check() throws(CurlError) {
        guard self == CURLE_OK else { throw .failed(String(cString: curl_easy_strerror(self))) }
    }
}

extension CurlError {
    static let outOfMemory = failed("Out of memory")
    public static let answerTooLarge = failed("The answer is too large")
}
