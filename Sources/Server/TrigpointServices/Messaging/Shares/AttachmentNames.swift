import TrigpointAPI
import TrigpointCommon

/// Gives attachments safe, unique file names whose extensions match their media types.
struct AttachmentNames {
    private var taken: Set<String> = []

    mutating func makeUniqueName(for photo: Photo) -> String {
        var scalars = Array((photo.fileName ?? "").unicodeScalars)
        if let dot = scalars.lastIndex(of: ".") { scalars.removeSubrange(dot...) }
        let safe = scalars.prefix(80).map { $0.isPartOfWord || $0.isOne(of: " -()&+,") ? $0 : "_" }
        let stem = String(String.UnicodeScalarView(safe)).nonEmpty ?? "photo"
        let subtype = photo.mediaType?.split(separator: "/").last ?? "jpeg"
        let fileExtension = subtype == "jpeg" ? "jpg" : subtype

        var (name, number) = ("\(stem).\(fileExtension)", 1)
        while !taken.insert(name.lowercased()).inserted {
            number += 1
            name = "\(stem)-\(number).\(fileExtension)"
        }
        return name
    }
}
