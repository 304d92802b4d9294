// The C functions of `core.wasm` take and give only doubles. NaN stands for nil, and a flag is 0 or 1.

/// The results of the last function that has several. It is global because a WebAssembly instance has one thread.
nonisolated(unsafe) var results: [Double?] = []

@_expose(wasm, "result") @_cdecl("result")
public func result(_ index: Double) -> Double {
    guard let index = Int(exactly: index), results.indices.contains(index) else { return .nan }
    return results[index] ?? .nan
}
