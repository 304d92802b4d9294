#if arch(wasm32)
    /// Replaces the C library's assertion handler, which would link all of `printf` into the field app.
    @_cdecl("__assert_fail")
    public func failAssertion(_: UnsafeRawPointer?, _: UnsafeRawPointer?, _: Int32, _: UnsafeRawPointer?) {
        fatalError()
    }
#endif
