import TrigpointAPI
import TrigpointCommon

/// Names files so that they can be saved side by side, and so that each name's ending tells the truth.
struct AttachmentNames {
    private var taken: Set<String> = []

    mutating func claim(for photo: Photo) -> String {
        var scalars = Array((photo.fileName ?? "").unicodeScalars)
        if let dot = scalars.lastIndex(of: ".") { scalars.removeSubrange(dot...) }
        let safe = scalars.prefix(80).map { $0.isPartOfWord || $0.isOne(of: " -()&+,") ? $0 : "_" }
        let stem = String(String.UnicodeScalarView(safe)).nonEmpty ?? "photo"
        let subtype = photo.mediaType?.split(separator: "/").last ?? "jpeg"
        let ending = subtype == "jpeg" ? "jpg" : subtype

        var (name, number) = ("\(stem).\(ending)", 1)
        while !taken.insert(name.lowercased()).inserted {
            number += 1
            name = "\(stem)-\(number).\(ending)"
        }
        return name
    }
}
