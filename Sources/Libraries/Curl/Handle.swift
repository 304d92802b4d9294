import CCurl

/// A libcurl easy handle, with the connections that it has kept open.
final class Handle {
    private static let libraryStatus = curl_global_init(Int(CURL_GLOBAL_SSL))

    let pointer: UnsafeMutableRawPointer

    init?() {
        guard Self.libraryStatus == CURLE_OK, let pointer = curl_easy_init() else { return nil }
        self.pointer = pointer
    }

    deinit { curl_easy_cleanup(pointer) }
}
