import Foundation

public struct ONNXError: Error, CustomStringConvertible {
    public let description: String

    init(_ description: String) { self.description = description }
}

/// ONNX Runtime, loaded from a shared library. It stays loaded until the process ends.
public final class Runtime {
    typealias Handle = OpaquePointer?
    typealias Output = UnsafeMutablePointer<Handle>

    /// The places of functions in the C API's table, `OrtApi`. Later versions only add to its end.
    enum Function: Int {
        case errorMessage = 2
        case createEnvironment = 3
        case createSession = 8
        case run = 9
        case createOptions = 10
        case disableMemoryPattern = 17
        case disableArena = 19
        case setThreadCount = 24
        case createTensor = 49
        case tensorData = 51
        case dimensionCount = 61
        case dimensions = 62
        case tensorShape = 65
        case createMemoryInfo = 69
        case free = 76
        case defaultAllocator = 78
        case releaseStatus = 93
        case releaseSession = 95
        case releaseValue = 96
        case releaseShape = 99
        case releaseOptions = 100
        case metadata = 111
        case metadataValue = 116
        case releaseMetadata = 118
    }

    private static let apiVersion: UInt32 = 17
    private static let errorsOnly: Int32 = 3

    private let table: UnsafePointer<UnsafeRawPointer>
    private(set) var environment: Handle = nil
    private(set) var mainMemory: Handle = nil

    public init(library path: String) throws {
        setenv("ORT_DISABLE_TELEMETRY", "1", 1)
        guard let entry = dlopen(path, RTLD_NOW).flatMap({ dlsym($0, "OrtGetApiBase") }) else {
            throw ONNXError(dlerror().map { String(cString: $0) } ?? "\(path) is not ONNX Runtime")
        }
        let base = unsafeBitCast(entry, to: (@convention(c) () -> UnsafePointer<UnsafeRawPointer>).self)()
        let getAPI = unsafeBitCast(base[0], to: (@convention(c) (UInt32) -> UnsafePointer<UnsafeRawPointer>?).self)
        guard let table = getAPI(Self.apiVersion) else { throw ONNXError("\(path) is too old") }
        self.table = table

        let start: @convention(c) (Int32, UnsafePointer<CChar>, Output) -> Handle = self[.createEnvironment]
        environment = try result { start(Self.errorsOnly, "", $0) }
        let describeMemory: @convention(c) (Int32, Int32, Output) -> Handle = self[.createMemoryInfo]
        mainMemory = try result { describeMemory(0, 0, $0) }
    }

    subscript<Signature>(function: Function) -> Signature {
        unsafeBitCast(table[function.rawValue], to: Signature.self)
    }

    /// Throws unless the status is nil, which means success.
    func check(_ status: Handle) throws {
        guard status != nil else { return }
        defer { release(status, with: .releaseStatus) }
        let message: @convention(c) (Handle) -> UnsafePointer<CChar> = self[.errorMessage]
        throw ONNXError(String(cString: message(status)))
    }

    /// Returns what a call has written to its last argument.
    func result(of call: (Output) -> Handle) throws -> Handle {
        var handle: Handle = nil
        try check(call(&handle))
        return handle
    }

    func property(_ function: Function, of handle: Handle) throws -> Handle {
        let get: @convention(c) (Handle, Output) -> Handle = self[function]
        return try result { get(handle, $0) }
    }

    func release(_ handle: Handle, with function: Function) {
        let release: @convention(c) (Handle) -> Void = self[function]
        release(handle)
    }
}
