extension Encodable {
    /// Encodes the value as JSON directly, which takes a fraction of the time that `JSONEncoder` needs for its tree.
    /// It is only for what `make bench` measures: API responses, and the rows of imports and exports.
    ///
    /// A value must ask for one container, and finish each nested one before it goes on. Synthesised code does.
    public func fastJSONBytes() throws -> [UInt8] {
        let output = JSONOutput()
        try JSONWriter(output: output).encode(self)
        return output.bytes
    }
}

private struct JSONWriter: Encoder, SingleValueEncodingContainer {
    let output: JSONOutput

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        output.open("{", "}")
        return KeyedEncodingContainer(ObjectWriter(output: output, depth: output.depth))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        output.open("[", "]")
        return ArrayWriter(output: output, depth: output.depth)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }

    func encodeNil() { output.write(verbatim: "null") }
    func encode(_ value: Bool) { output.write(verbatim: value ? "true" : "false") }
    func encode(_ value: String) { output.write(value) }
    func encode(_ value: Double) throws { try output.write(value) }
    func encode(_ value: Float) throws { try output.write(Double(value)) }
    func encode(_ value: Int) { output.write(verbatim: String(value)) }
    func encode(_ value: Int8) { output.write(verbatim: String(value)) }
    func encode(_ value: Int16) { output.write(verbatim: String(value)) }
    func encode(_ value: Int32) { output.write(verbatim: String(value)) }
    func encode(_ value: Int64) { output.write(verbatim: String(value)) }
    func encode(_ value: UInt) { output.write(verbatim: String(value)) }
    func encode(_ value: UInt8) { output.write(verbatim: String(value)) }
    func encode(_ value: UInt16) { output.write(verbatim: String(value)) }
    func encode(_ value: UInt32) { output.write(verbatim: String(value)) }
    func encode(_ value: UInt64) { output.write(verbatim: String(value)) }

    func encode(_ value: some Encodable) throws {
        let depth = output.depth
        try value.encode(to: self)
        output.close(to: depth)
    }
}

private struct ObjectWriter<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let output: JSONOutput
    let depth: Int

    var codingPath: [any CodingKey] { [] }

    private func member(_ key: String) -> JSONWriter {
        output.beginMember(at: depth, key: key)
        return JSONWriter(output: output)
    }

    func encodeNil(forKey key: Key) { member(key.stringValue).encodeNil() }
    func encode(_ value: String, forKey key: Key) { member(key.stringValue).encode(value) }
    func encode(_ value: Int, forKey key: Key) { member(key.stringValue).encode(value) }
    func encode(_ value: Bool, forKey key: Key) { member(key.stringValue).encode(value) }
    func encode(_ value: Double, forKey key: Key) throws { try member(key.stringValue).encode(value) }
    func encode(_ value: some Encodable, forKey key: Key) throws { try member(key.stringValue).encode(value) }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
        member(key.stringValue).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        member(key.stringValue).unkeyedContainer()
    }
    func superEncoder() -> any Encoder { member("super") }
    func superEncoder(forKey key: Key) -> any Encoder { member(key.stringValue) }
}

private struct ArrayWriter: UnkeyedEncodingContainer {
    let output: JSONOutput
    let depth: Int
    var count = 0

    var codingPath: [any CodingKey] { [] }

    private mutating func member() -> JSONWriter {
        count += 1
        output.beginMember(at: depth)
        return JSONWriter(output: output)
    }

    mutating func encodeNil() { member().encodeNil() }
    mutating func encode(_ value: some Encodable) throws { try member().encode(value) }

    mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
        member().container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { member().unkeyedContainer() }
    mutating func superEncoder() -> any Encoder { member() }
}
