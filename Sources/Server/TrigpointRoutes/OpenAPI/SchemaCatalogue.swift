import TrigpointCommon

/// Derives a payload's JSON Schema by recording how it decodes itself, so that schema and code cannot disagree.
package final class SchemaCatalogue {
    struct Undescribable: Error {}

    /// The schemas of the structures described so far, by name.
    private(set) var components: [String: JSON] = [:]

    /// Returns the type's schema and a sample value, which lets the decoding of the enclosing type continue.
    func describe<Value: Decodable>(_ type: Value.Type) throws -> (schema: JSON, sample: Value) {
        if let known = type as? any SelfDescribing.Type {
            let (schema, sample) = try Self.describe(known, in: self)
            guard let sample = sample as? Value else { throw Undescribable() }
            return (schema, sample)
        }
        let recorder = Recorder(catalogue: self)
        let sample = try Value(from: recorder)
        let name = Self.name(of: type)
        components[name] = [
            "type": "object",
            "properties": .object(recorder.properties),
            "required": .array(recorder.required.map(JSON.string)),
        ]
        return (["$ref": .string("#/components/schemas/\(name)")], sample)
    }

    private static func describe(
        _ type: (some SelfDescribing).Type, in catalogue: SchemaCatalogue
    ) throws -> (JSON, Any) {
        try type.describe(in: catalogue)
    }

    /// `Page<Project>` becomes `ProjectPage`, and `Feature<ReportProperties>` becomes `ReportFeature`.
    private static func name(of type: Any.Type) -> String {
        let names = String(describing: type).split { $0 == "<" || $0 == ">" }
        guard names.count > 1 else { return names.joined() }
        return names.reversed().joined().replacing("Properties", with: "").replacing("FeatureFeature", with: "Feature")
    }
}

private final class Recorder: Decoder {
    let catalogue: SchemaCatalogue
    var properties: [String: JSON] = [:]
    var required: [String] = []
    var optional: Set<String> = []

    init(catalogue: SchemaCatalogue) { self.catalogue = catalogue }

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> { .init(Properties(recorder: self)) }
    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw SchemaCatalogue.Undescribable() }
    func singleValueContainer() throws -> any SingleValueDecodingContainer { throw SchemaCatalogue.Undescribable() }
}

private struct Properties<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let recorder: Recorder

    var codingPath: [any CodingKey] { [] }
    var allKeys: [Key] { [] }

    /// Records the key as optional: only optional properties check whether their key is present.
    func contains(_ key: Key) -> Bool {
        recorder.optional.insert(key.stringValue)
        return true
    }

    func decodeNil(forKey key: Key) -> Bool { false }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        let (schema, sample) = try recorder.catalogue.describe(type)
        recorder.properties[key.stringValue] = schema
        if type is any AlwaysWritten.Type || !recorder.optional.contains(key.stringValue) {
            recorder.required.append(key.stringValue)
        }
        return sample
    }

    func nestedContainer<Nested>(keyedBy: Nested.Type, forKey: Key) throws -> KeyedDecodingContainer<Nested> {
        throw SchemaCatalogue.Undescribable()
    }

    func nestedUnkeyedContainer(forKey: Key) throws -> any UnkeyedDecodingContainer { try recorder.unkeyedContainer() }
    func superDecoder() -> any Decoder { recorder }
    func superDecoder(forKey: Key) -> any Decoder { recorder }
}
