#if arch(wasm32)
    /// Replaces the C library's, which would bring all of `printf` into the field app for a message that nobody reads.
    @_cdecl("__assert_fail")
    public func failAssertion(_: UnsafeRawPointer?, _: UnsafeRawPointer?, _: Int32, _: UnsafeRawPointer?) {
        fatalError()
    }
#endif
