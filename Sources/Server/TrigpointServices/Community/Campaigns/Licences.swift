import TrigpointAPI
import TrigpointCommon

extension Licence {
    /// The licences that an author can choose. The first is the default.
    static let all: [(licence: Licence, name: String, url: String?)] = [
        (.reserved, "All rights reserved", nil),
        (.attribution, "CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"),
        (.shareAlike, "CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"),
        (.publicDomain, "CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/"),
    ]

    /// The licences that let anyone print a photo.
    static let free = all.filter { $0.url != nil }.map(\.licence)

    package var name: String { Self.all.first { $0.licence == self }?.name ?? description }
    package var url: String? { Self.all.first { $0.licence == self }?.url }

    func validated() throws(Problem) -> Licence {
        guard Self.all.contains(where: { $0.licence == self }) else {
            throw .invalid("licence", "must be one of \(Self.all.map(\.licence.description).joined(separator: ", "))")
        }
        return self
    }
}
