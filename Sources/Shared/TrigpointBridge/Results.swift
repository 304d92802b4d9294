// The C functions of `core.wasm` take and give only doubles. NaN stands for nil, and a flag is 0 or 1.

/// Where a function with several results leaves them. A WebAssembly instance has one thread.
nonisolated(unsafe) var results: [Double?] = []

@_expose(wasm, "result") @_cdecl("result")
public func result(_ index: Double) -> Double {
    guard let index = Int(exactly: index), results.indices.contains(index) else { return .nan }
    return results[index] ?? .nan
}
