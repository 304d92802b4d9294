/// Writes an ONNX model, for a network whose makers publish only its weights. Values are known by their names.
public final class Graph {
    public enum Attribute {
        case integer(Int)
        case integers([Int])
        case float(Float)
        case text(String)
    }

    private static let (formatVersion, operatorSet) = (9, 20)

    private var content = Message().with(2, "graph")
    private var valueCount = 0

    public init() {}

    public func input(_ name: String, of element: Tensor.Element = .float) -> String {
        content = content.with(11, Self.declaration(name, element))
        return name
    }

    public func constant(_ integers: [Int]) -> String {
        let name = newName()
        let tensor = Message().with(1, integers.count).with(2, Int(Tensor.Element.integer.rawValue)).with(8, name)
        content = content.with(5, integers.reduce(tensor) { $0.with(7, $1) })
        return name
    }

    /// Adds an operator, and returns its result.
    public func callAsFunction(
        _ operation: String, _ inputs: String..., with attributes: KeyValuePairs<String, Attribute> = [:]
    ) -> String {
        let name = newName()
        var node = inputs.reduce(Message()) { $0.with(1, $1) }.with(2, name).with(4, operation)
        for (key, attribute) in attributes {
            let named = Message().with(1, key)
            let typed =
                switch attribute {
                case .float(let value): named.with(20, 1).with(2, float: value)
                case .integer(let value): named.with(20, 2).with(3, value)
                case .text(let value): named.with(20, 3).with(4, value)
                case .integers(let values): values.reduce(named.with(20, 7)) { $0.with(8, $1) }
                }
            node = node.with(5, typed)
        }
        content = content.with(1, node)
        return name
    }

    /// Returns the bytes of a model that has one output.
    public func model(giving output: String) -> [UInt8] {
        Message().with(1, Self.formatVersion).with(8, Message().with(2, Self.operatorSet))
            .with(7, content.with(12, Self.declaration(output, .float))).bytes
    }

    private func newName() -> String {
        valueCount += 1
        return "v\(valueCount)"
    }

    private static func declaration(_ name: String, _ element: Tensor.Element) -> Message {
        Message().with(1, name).with(2, Message().with(1, Message().with(1, Int(element.rawValue))))
    }
}

/// A Protocol Buffers message. The numbers of its fields are those of `onnx.proto`.
private struct Message {
    var bytes: [UInt8] = []

    func with(_ field: Int, _ value: Int) -> Message { adding(field, wireType: 0, Self.varint(value)) }
    func with(_ field: Int, _ text: String) -> Message { with(field, Message(bytes: Array(text.utf8))) }

    func with(_ field: Int, _ part: Message) -> Message {
        adding(field, wireType: 2, Self.varint(part.bytes.count) + part.bytes)
    }

    func with(_ field: Int, float value: Float) -> Message {
        adding(field, wireType: 5, withUnsafeBytes(of: value.bitPattern.littleEndian, Array.init))
    }

    private func adding(_ field: Int, wireType: Int, _ value: [UInt8]) -> Message {
        Message(bytes: bytes + Self.varint(field << 3 | wireType) + value)
    }

    private static func varint(_ value: Int) -> [UInt8] {
        var (rest, bytes) = (UInt(bitPattern: value), [UInt8]())
        while rest >= 0x80 {
            bytes.append(UInt8(rest & 0x7F) | 0x80)
            rest >>= 7
        }
        return bytes + [UInt8(rest)]
    }
}
