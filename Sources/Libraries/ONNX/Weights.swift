import Foundation
import SystemSupport

/// A safetensors file of floats. It is mapped, so the system reads only what is used, and can drop it again.
public final class Weights {
    private struct Entry: Decodable {
        let shape: [Int]?
        let offsets: [Int]?

        private enum CodingKeys: String, CodingKey {
            case shape
            case offsets = "data_offsets"
        }
    }

    private let bytes: UnsafeRawBufferPointer
    private let entries: [String: Entry]
    private let dataStart: Int

    public init(path: String) throws {
        let file = try File(reading: path)
        let size = try file.size()
        let headerLength = try file.read(upTo: 8).reversed().reduce(0) { $0 << 8 | Int($1) }
        guard (1...size).contains(headerLength) else { throw ONNXError("\(path) is damaged") }
        entries = try JSONDecoder().decode([String: Entry].self, from: Data(file.read(upTo: headerLength, at: 8)))
        dataStart = 8 + headerLength
        let start = mmap(nil, size, PROT_READ, MAP_SHARED, file.descriptor, 0)
        guard start != MAP_FAILED else { throw SystemError("map \(path)") }
        bytes = UnsafeRawBufferPointer(start: start, count: size)
    }

    deinit { munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count) }

    /// Returns a tensor, or one of `parts` equal runs of its rows.
    public func tensor(_ name: String, part: Int = 0, of parts: Int = 1, in runtime: Runtime) throws -> Tensor {
        guard var shape = entries[name]?.shape, !shape.isEmpty, let offsets = entries[name]?.offsets,
            offsets.count == 2, 0 <= offsets[0], offsets[0] <= offsets[1], offsets[1] <= bytes.count - dataStart
        else { throw ONNXError("the weights lack \(name)") }
        shape[0] /= parts
        let length = (offsets[1] - offsets[0]) / parts
        let run = bytes.dropFirst(dataStart + offsets[0] + part * length).prefix(length)
        return try Tensor(.float, shape: shape, bytes: UnsafeRawBufferPointer(rebasing: run), owner: self, in: runtime)
    }
}
