import SystemSupport

/// A model is missing or damaged, or cannot be fetched.
public struct ModelError: Error, CustomStringConvertible {
    public let description: String

    init(_ description: String) { self.description = description }
}

/// The folder that holds the runtime and the models. Every method blocks.
public struct ModelFolder: Sendable {
    public let path: String

    public init(path: String) { self.path = path }

    /// Whether the set's files are there. They may still be damaged.
    public func has(_ set: ModelSet) -> Bool { set.files.allSatisfy { FileSystem.exists(path(of: $0)) } }

    /// Throws unless each of the set's files is there and has its hash.
    public func verify(_ set: ModelSet) throws { for file in set.files { _ = try verifiedPath(of: file) } }

    func path(of file: ModelFile) -> String { "\(path)/\(file.name)" }

    func verifiedPath(of file: ModelFile) throws -> String {
        guard try file.matches(path(of: file)) else { throw fault(in: file) }
        return path(of: file)
    }

    func contents(of file: ModelFile) throws -> [UInt8] {
        try File(reading: verifiedPath(of: file)).read(upTo: file.byteCount)
    }

    func fault(in file: ModelFile) -> ModelError {
        let state = FileSystem.exists(path(of: file)) ? "damaged" : "missing"
        return ModelError("\(path(of: file)) is \(state). Run trigpoint models fetch")
    }
}
