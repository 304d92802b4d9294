import HTTPServer
import Synchronization
import SystemSupport
import TrigpointStore

/// Bounds the memory of replies that clients are slow to fetch. Those beyond the bound wait on disk.
final class UnsentReplies: Sendable {
    private final class Share: Sendable {
        let replies: UnsentReplies
        let bytes: Int

        init(_ bytes: Int, of replies: UnsentReplies) { (self.bytes, self.replies) = (bytes, replies) }

        deinit { replies.heldBytes.subtract(bytes, ordering: .relaxed) }
    }

    /// The socket's own buffer takes a reply of this size at once.
    private static let smallBytes = 16_384

    private let folder: DataFolder
    private let capacity: Int
    private let heldBytes = Atomic(0)

    /// The HTTP library copies each reply, so they take twice the capacity.
    init(in folder: DataFolder, memoryLimit: Int) { (self.folder, capacity) = (folder, memoryLimit / 32) }

    func admit(_ response: inout Response) async {
        guard case .data(let data) = response.body, data.count > Self.smallBytes else { return }
        response.retained = Share(data.count, of: self)
        guard heldBytes.add(data.count, ordering: .relaxed).newValue > capacity else { return }
        // On a full disk the reply stays in memory, because reading must still work there.
        let file = try? await onDiskThread { [folder] in
            let file = try folder.unnamedFile()
            try file.append(data)
            return file
        }
        if let file { (response.body, response.retained) = (.file(file), nil) }
    }
}
