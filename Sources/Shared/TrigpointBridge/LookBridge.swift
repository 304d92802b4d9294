// Core's looks, for the field app's previews.

#if canImport(TrigpointCore)
    import TrigpointCore
#endif

/// Answers with the looks' names, in the order of the indices that `look_apply` takes.
@_expose(wasm, "look_names") @_cdecl("look_names")
public func namesOfLooks() -> UnsafeMutablePointer<UInt8>? {
    answer { _ in .list(Look.allCases.map { .text($0.rawValue) }) }
}

/// Applies a look to RGBA pixels in place, in memory from `message_reserve`.
@_expose(wasm, "look_apply") @_cdecl("look_apply")
public func applyLook(_ index: Int32, _ pixels: UnsafeMutablePointer<UInt8>?, _ byteCount: Int32) {
    guard Look.allCases.indices.contains(Int(index)), pixels != nil, byteCount > 0 else { return }
    Look.allCases[Int(index)].apply(to: .init(start: pixels, count: Int(byteCount)), bands: 4)
}
