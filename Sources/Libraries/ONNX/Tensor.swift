/// An array of numbers that a model takes or gives.
public final class Tensor {
    public enum Element: Int32 {
        case float = 1
        case integer = 7
    }

    private typealias Handle = Runtime.Handle

    public let shape: [Int]
    let handle: Runtime.Handle
    private let runtime: Runtime
    private let start: UnsafeRawPointer?
    /// What keeps the numbers in memory.
    private let owner: AnyObject?

    /// The numbers of a tensor of floats. They last as long as the tensor.
    public var floats: UnsafeBufferPointer<Float> {
        UnsafeBufferPointer(start: start?.assumingMemoryBound(to: Float.self), count: shape.reduce(1, *))
    }

    /// Wraps memory without copying it.
    public init(
        _ element: Element, shape: [Int], bytes: UnsafeRawBufferPointer, owner: AnyObject, in runtime: Runtime
    ) throws {
        let create:
            @convention(c) (Handle, UnsafeRawPointer?, Int, UnsafePointer<Int>, Int, Int32, Runtime.Output) -> Handle =
                runtime[.createTensor]
        handle = try runtime.result {
            create(runtime.mainMemory, bytes.baseAddress, bytes.count, shape, shape.count, element.rawValue, $0)
        }
        (self.shape, self.runtime, self.owner, start) = (shape, runtime, owner, bytes.baseAddress)
    }

    /// Creates a tensor of zeros, which `fill` may change.
    public convenience init(shape: [Int], in runtime: Runtime, fill: (UnsafeMutablePointer<Float>) -> Void) throws {
        let memory = Memory(Float(0), count: shape.reduce(1, *))
        fill(memory.start)
        try self.init(.float, shape: shape, bytes: memory.bytes, owner: memory, in: runtime)
    }

    public convenience init(_ integers: [Int], in runtime: Runtime) throws {
        let memory = Memory(0, count: integers.count)
        memory.start.update(from: integers, count: integers.count)
        try self.init(.integer, shape: [integers.count], bytes: memory.bytes, owner: memory, in: runtime)
    }

    init(owning handle: Runtime.Handle, in runtime: Runtime) throws {
        let description = try runtime.property(.tensorShape, of: handle)
        defer { runtime.release(description, with: .releaseShape) }
        let count: @convention(c) (Handle, UnsafeMutablePointer<Int>) -> Handle = runtime[.dimensionCount]
        let copy: @convention(c) (Handle, UnsafeMutablePointer<Int>, Int) -> Handle = runtime[.dimensions]
        var rank = 0
        try runtime.check(count(description, &rank))
        var shape = [Int](repeating: 0, count: rank)
        try runtime.check(copy(description, &shape, rank))
        start = UnsafeRawPointer(try runtime.property(.tensorData, of: handle))
        (self.shape, self.handle, self.runtime, owner) = (shape, handle, runtime, nil)
    }

    deinit { runtime.release(handle, with: .releaseValue) }
}

private final class Memory<Number: BitwiseCopyable> {
    let start: UnsafeMutablePointer<Number>
    let bytes: UnsafeRawBufferPointer

    init(_ value: Number, count: Int) {
        start = .allocate(capacity: count)
        start.initialize(repeating: value, count: count)
        bytes = UnsafeRawBufferPointer(start: start, count: count * MemoryLayout<Number>.stride)
    }

    deinit { start.deallocate() }
}
