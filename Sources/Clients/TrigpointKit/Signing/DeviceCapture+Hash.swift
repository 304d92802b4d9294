import Cryptography
import Foundation
import SystemSupport

extension DeviceCapture {
    /// The `sha256` of a picture as the camera delivered it. Exactly these bytes must then be sent.
    public static func hash(of photo: Data) -> String { SHA256Digest(of: photo).description }

    /// The `sha256` of a file, which is read in pieces.
    public static func hash(of photo: PhotoFile) async throws -> String {
        try await onDiskThread { try SHA256Digest(of: File(reading: photo.url.path)).description }
    }
}
