import Foundation
import Synchronization

/// A small cache of decoded JSON, for a column that is read far more often than it is written.
///
/// The JSON text is the cache key, so an entry is never stale.
public final class DecodedJSONCache<Value: Decodable & Sendable>: Sendable {
    @usableFromInline let recent = Mutex<[String: Value]>([:])

    public init() {}

    @inlinable public func value(of text: String) throws -> Value {
        if let known = recent.withLock({ $0[text] }) { return known }
        let value = try JSONDecoder().decode(Value.self, from: Data(text.utf8))
        recent.withLock { known in
            if known.count >= 100 { known = [:] }
            known[text] = value
        }
        return value
    }
}
