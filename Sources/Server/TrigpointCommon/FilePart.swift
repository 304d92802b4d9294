import SystemSupport

/// A range of a stored file, ready to be sent.
package enum FilePart: Sendable {
    case of(File)
    /// The start of the range. Players ask again for the rest.
    case start([UInt8])
}
