import Foundation

/// A loaded model. It runs on the calling thread alone.
public final class Session {
    private typealias Handle = Runtime.Handle
    private typealias Names = UnsafePointer<UnsafeMutablePointer<CChar>?>

    public let runtime: Runtime
    private let handle: Handle

    public init(model: [UInt8], in runtime: Runtime) throws {
        let createOptions: @convention(c) (Runtime.Output) -> Handle = runtime[.createOptions]
        let options = try runtime.result(of: createOptions)
        defer { runtime.release(options, with: .releaseOptions) }
        let setThreadCount: @convention(c) (Handle, Int32) -> Handle = runtime[.setThreadCount]
        try runtime.check(setThreadCount(options, 1))
        // Each model would otherwise keep the most memory that it has ever needed.
        for setting in [Runtime.Function.disableArena, .disableMemoryPattern] {
            let apply: @convention(c) (Handle) -> Handle = runtime[setting]
            try runtime.check(apply(options))
        }
        let create: @convention(c) (Handle, UnsafeRawPointer, Int, Handle, Runtime.Output) -> Handle =
            runtime[.createSession]
        handle = try runtime.result { create(runtime.environment, model, model.count, options, $0) }
        self.runtime = runtime
    }

    deinit { runtime.release(handle, with: .releaseSession) }

    /// Returns the outputs in the order of their names.
    public func run(_ inputs: [(name: String, value: Tensor)], for outputs: [String]) throws -> [Tensor] {
        let (inputNames, outputNames) = (inputs.map { strdup($0.name) }, outputs.map { strdup($0) })
        defer { for name in inputNames + outputNames { free(name) } }
        let run:
            @convention(c) (Handle, Handle, Names, UnsafePointer<Handle>, Int, Names, Int, Runtime.Output) -> Handle =
                runtime[.run]
        var results = [Handle](repeating: nil, count: outputs.count)
        try withExtendedLifetime(inputs) {
            try runtime.check(
                run(
                    handle, nil, inputNames, inputs.map(\.value.handle), inputs.count, outputNames, outputs.count,
                    &results))
        }
        return try results.map { try Tensor(owning: $0, in: runtime) }
    }

    /// Returns a text that the model's makers have stored in it.
    public func metadata(_ key: String) throws -> String? {
        let getAllocator: @convention(c) (Runtime.Output) -> Handle = runtime[.defaultAllocator]
        let lookUp: @convention(c) (Handle, Handle, UnsafePointer<CChar>, Runtime.Output) -> Handle =
            runtime[.metadataValue]
        let free: @convention(c) (Handle, Handle) -> Handle = runtime[.free]
        let (allocator, all) = try (runtime.result(of: getAllocator), runtime.property(.metadata, of: handle))
        defer { runtime.release(all, with: .releaseMetadata) }
        guard let value = try runtime.result(of: { lookUp(all, allocator, key, $0) }) else { return nil }
        let text = String(cString: UnsafePointer<CChar>(value))
        try runtime.check(free(allocator, value))
        return text
    }
}
