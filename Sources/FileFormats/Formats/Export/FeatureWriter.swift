/// Writes features one by one, so that memory does not grow with the file.
public protocol FeatureWriter: Sendable {
    var opening: String { get }
    /// The text between two features.
    var separator: String { get }
    var closing: String { get }
    func write(_ feature: FlatFeature, to text: inout String)
}

extension FeatureWriter {
    public var separator: String { "" }

    public func bytes(of features: some Sequence<FlatFeature>) -> [UInt8] {
        var text = ""
        for feature in features {
            if !text.isEmpty { text += separator }
            write(feature, to: &text)
        }
        return Array(text.utf8)
    }
}
