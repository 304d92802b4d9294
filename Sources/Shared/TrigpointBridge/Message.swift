// Values of any shape pass to and from the field app through one buffer, because Embedded Swift has no JSON.

/// A JSON value. In the buffer it is a tag byte and then, little-endian: a double; or a 32-bit count followed by so
/// many UTF-8 bytes, values, or pairs of a key and a value.
enum Message {
    case null
    case flag(Bool)
    case number(Double)
    case text(String)
    case list([Message])
    case object([(key: String, value: Message)])

    subscript(key: String) -> Message { entries.first { $0.key.utf8.elementsEqual(key.utf8) }?.value ?? .null }

    var isTrue: Bool { if case .flag(let flag) = self { flag } else { false } }
    var number: Double? { if case .number(let number) = self { number } else { nil } }
    var text: String? { if case .text(let text) = self { text } else { nil } }
    var items: [Message] { if case .list(let items) = self { items } else { [] } }
    var entries: [(key: String, value: Message)] { if case .object(let entries) = self { entries } else { [] } }
}

extension Message {
    /// Decodes a value from the front of the bytes. Truncated input reads as null.
    fileprivate init(from bytes: inout ArraySlice<UInt8>) {
        func count() -> Int { Int(clamping: min(bytes.take(4), UInt64(bytes.count))) }
        switch bytes.popFirst() {
        case 1: self = .flag(false)
        case 2: self = .flag(true)
        case 3: self = .number(Double(bitPattern: bytes.take(8)))
        case 4:
            let length = count()
            self = .text(String(decoding: bytes.prefix(length), as: UTF8.self))
            bytes = bytes.dropFirst(length)
        case 5: self = .list((0..<count()).map { _ in Message(from: &bytes) })
        case 6: self = .object((0..<count()).map { _ in (Message(from: &bytes).text ?? "", Message(from: &bytes)) })
        default: self = .null
        }
    }

    fileprivate func write(to bytes: inout [UInt8]) {
        func begin(_ tag: UInt8, _ number: UInt64, size: Int = 4) {
            bytes += [tag] + (0..<size).map { UInt8(truncatingIfNeeded: number >> ($0 * 8)) }
        }
        switch self {
        case .null: bytes.append(0)
        case .flag(let flag): bytes.append(flag ? 2 : 1)
        case .number(let number): begin(3, number.bitPattern, size: 8)
        case .text(let text):
            begin(4, UInt64(text.utf8.count))
            bytes += text.utf8
        case .list(let items):
            begin(5, UInt64(items.count))
            for item in items { item.write(to: &bytes) }
        case .object(let entries):
            begin(6, UInt64(entries.count))
            for (key, value) in entries {
                Message.text(key).write(to: &bytes)
                value.write(to: &bytes)
            }
        }
    }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func take(_ size: Int) -> UInt64 {
        defer { self = dropFirst(size) }
        return prefix(size).reversed().reduce(0) { $0 << 8 | UInt64($1) }
    }
}

// A WebAssembly instance has one thread.
nonisolated(unsafe) private var buffer = UnsafeMutableBufferPointer<UInt8>(start: nil, count: 0)

/// Allocates the buffer for a request of `size` bytes, and returns its address.
@_expose(wasm, "message_reserve") @_cdecl("message_reserve")
public func reserveMessage(_ size: Int32) -> UnsafeMutablePointer<UInt8>? {
    buffer.deallocate()
    buffer = .allocate(capacity: Int(max(size, 0)))
    return buffer.baseAddress
}

/// Replaces the request in the buffer with its answer, and returns the answer's address.
func answer(_ respond: (Message) -> Message) -> UnsafeMutablePointer<UInt8>? {
    var (request, reply) = (Array(buffer)[...], [UInt8]())
    respond(Message(from: &request)).write(to: &reply)
    let start = reserveMessage(Int32(clamping: reply.count))
    _ = buffer.initialize(from: reply)
    return start
}
